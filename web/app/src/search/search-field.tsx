import { Search } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { MAX_QUERY_LENGTH } from "./api.ts";

const TYPING_PAUSE_MS = 200;

/** The query is in the address, so that Back returns from a hit to the results. */
export function useSearchText(): string {
  return useSearchParams()[0].get("q")?.trim() ?? "";
}

/** The name that the search is narrowed to, or an empty string. */
export function useSearchSpeaker(): string {
  return useSearchParams()[0].get("speaker") ?? "";
}

export function searchAddress(q: string, speaker: string): string {
  return q ? `/?${new URLSearchParams(speaker ? { q, speaker } : { q })}` : "/";
}

export function SearchField(): ReactNode {
  const { t } = useTranslation();
  /** Only while it is ahead of the address. */
  const [typed, setTyped] = useState<string | null>(null);
  const written = useSearchParams()[0].get("q") ?? "";
  const speaker = useSearchSpeaker();

  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => {
      navigate(searchAddress(typed, speaker), { replace: true });
      setTyped(null);
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, speaker]);

  return (
    <search className="search-field">
      <Search aria-hidden />
      <input
        type="search"
        className="text-box"
        aria-label={t("search.label")}
        placeholder={t("search.placeholder")}
        maxLength={MAX_QUERY_LENGTH}
        autoComplete="off"
        enterKeyHint="search"
        value={typed ?? written}
        onChange={(event) => setTyped(event.target.value)}
      />
    </search>
  );
}
