import { replaceEqualDeep } from "@tanstack/react-query";
import { useRef, useSyncExternalStore } from "react";
import { createSignal } from "./signal.ts";

const drafts = createSignal<Readonly<Record<string, unknown>>>({});

addEventListener("beforeunload", (event) => {
  if (Object.values(drafts.get()).some((draft) => draft !== undefined)) event.preventDefault();
});

/**
 * Typed text that is not saved yet. It outlasts a visit to another page or a new login, and the
 * browser asks before closing the app while there is one. Setting `undefined` drops it.
 */
export function useDraft<T>(key: string): [T | undefined, (draft: T | undefined) => void] {
  const draft = useSyncExternalStore(drafts.subscribe, () => drafts.get()[key] as T | undefined);
  return [draft, (next) => drafts.set({ ...drafts.get(), [key]: next })];
}

/** A part of each draft whose key has this prefix. It renders only when those parts change. */
export function useDrafts<T, Part>(prefix: string, select: (draft: T) => Part): readonly Part[] {
  const selected = useRef<Part[]>([]);
  return useSyncExternalStore(drafts.subscribe, () => {
    const parts = Object.entries(drafts.get()).flatMap(([key, draft]) =>
      key.startsWith(prefix) && draft !== undefined ? [select(draft as T)] : [],
    );
    selected.current = replaceEqualDeep(selected.current, parts);
    return selected.current;
  });
}
