/** The list's filters. They are in the address, so that they outlast Back and can be passed on. */

import { useSearchParams } from "wouter";

const PARTS = ["tag", "person", "from", "to"] as const;

export type Filter = Partial<Record<(typeof PARTS)[number], string>>;

export function useFilter(): Filter {
  const [params] = useSearchParams();
  return withoutEmpty(Object.fromEntries(PARTS.map((part) => [part, params.get(part) ?? ""])));
}

export function isNarrowed(filter: Filter): boolean {
  return Object.keys(filter).length > 0;
}

export function listAddress(filter: Filter): string {
  const query = String(new URLSearchParams(withoutEmpty(filter)));
  return query ? `/?${query}` : "/";
}

function withoutEmpty(filter: Filter): Record<string, string> {
  return Object.fromEntries(Object.entries(filter).filter(([, value]) => value));
}
