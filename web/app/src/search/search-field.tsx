import { Search } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { QuestionInput } from "../ask/question-input.tsx";
import { changeSearch, useSearch } from "./address.ts";

const TYPING_PAUSE_MS = 200;

export function useSearchText(): string {
  return useSearch().q;
}

/** Results follow the typing. Enter also asks for an answer. */
export function SearchField(): ReactNode {
  const { t } = useTranslation();
  /** Only while it is ahead of the address. */
  const [typed, setTyped] = useState<string | null>(null);
  const written = useSearchParams()[0].get("q") ?? "";

  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => {
      changeSearch({ q: typed });
      setTyped(null);
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <search className="search-field">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          changeSearch({ q: typed ?? written, answer: "1" });
          setTyped(null);
        }}
      >
        <Search aria-hidden />
        <QuestionInput
          aria-label={t("search.label")}
          placeholder={t("search.placeholder")}
          value={typed ?? written}
          onChange={(event) => setTyped(event.target.value)}
        />
      </form>
    </search>
  );
}
