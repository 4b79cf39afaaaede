import { type ReactNode, useEffect } from "react";
import { createSignal, useSignal } from "./signal.ts";

const SHOWN_MS = 3000;

const current = createSignal<{ text: string } | null>(null);

/** Confirms what leaves no other trace on the page. Never for a failure, which must stay. */
export function toast(text: string): void {
  current.set({ text });
}

/** Always in the document, or screen readers would miss its first message. */
export function Toast(): ReactNode {
  const shown = useSignal(current);
  useEffect(() => {
    if (!shown) return;
    const timer = setTimeout(() => current.set(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div className="toast" aria-live="polite">
      {shown && <p>{shown.text}</p>}
    </div>
  );
}
