import { useEffect, useSyncExternalStore } from "react";
import { createSignal } from "./signal.ts";

const drafts = createSignal<Readonly<Record<string, unknown>>>({});

/**
 * Typed text that is not saved yet. It outlasts a visit to another page or a new login, and the
 * browser asks before closing a page that shows one. Setting `undefined` drops it.
 */
export function useDraft<T>(key: string): [T | undefined, (draft: T | undefined) => void] {
  const draft = useSyncExternalStore(drafts.subscribe, () => drafts.get()[key] as T | undefined);
  const unsaved = draft !== undefined;
  useEffect(() => {
    if (!unsaved) return;
    const ask = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [unsaved]);
  return [draft, (next) => drafts.set({ ...drafts.get(), [key]: next })];
}
