/** The search is in the address, so that Back returns from a hit to the results. */

import { useSearchParams } from "wouter";
import { navigate } from "wouter/use-browser-location";

export const KINDS = ["decision", "action"] as const;

/** An empty string is no filter. */
export interface Search {
  readonly q: string;
  readonly speaker: string;
  readonly from: string;
  readonly to: string;
  readonly kind: (typeof KINDS)[number] | "";
  /** A language model's answer is wanted. */
  readonly answer: boolean;
}

export function useSearch(): Search {
  const [params] = useSearchParams();
  const day = (name: string): string => /^\d{4}-\d\d-\d\d$/.exec(params.get(name) ?? "")?.[0] ?? "";
  return {
    q: params.get("q")?.trim() ?? "",
    speaker: params.get("speaker") ?? "",
    from: day("from"),
    to: day("to"),
    kind: KINDS.find((kind) => kind === params.get("kind")) ?? "",
    answer: params.has("answer"),
  };
}

/** Any change but asking for an answer takes the answer away. With no words, the search ends. */
export function changeSearch(change: Partial<Record<keyof Search, string>>): void {
  const wanted = {
    ...Object.fromEntries(new URLSearchParams(location.search)),
    answer: "",
    ...change,
  };
  const params = new URLSearchParams(Object.entries(wanted).filter(([, value]) => value));
  navigate(params.has("q") ? `/?${params}` : "/", { replace: true });
}
