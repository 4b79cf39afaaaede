import { useEffect, useRef } from "react";
import type { Row } from "../api/types.ts";
import { rowElement } from "../transcript/row-element.ts";
import { spokenAt } from "../transcript/timeline.ts";
import type { Playback } from "./playback.ts";

/** A move of more than this was somebody's doing, not the audio's. */
const JUMP_MS = 3000;

/**
 * Marks the row that is being played, and keeps it in view unless the reader has scrolled away or
 * is typing. It works on the document, so no row renders for it.
 */
export function usePlayingRow(playback: Playback, rows: readonly Row[]): void {
  const lastMs = useRef<number>(null);
  useEffect(() => {
    let marked: HTMLElement | null = null;
    function mark(): void {
      const atMs = playback.positionMs.get();
      const row = atMs === null ? undefined : spokenAt(rows, atMs);
      const element = row ? rowElement(row.id) : null;
      const jumped = lastMs.current === null || Math.abs((atMs ?? 0) - lastMs.current) > JUMP_MS;
      if (element) lastMs.current = atMs;
      if (element === marked) return;

      const typing = document.activeElement?.matches("textarea, input:not([type=range])");
      const follows = !typing && (jumped || (marked !== null && isInView(marked)));
      marked?.removeAttribute("aria-current");
      marked = element;
      marked?.setAttribute("aria-current", "time");
      if (follows) marked?.scrollIntoView({ block: "nearest" });
    }
    mark();
    const unsubscribe = playback.positionMs.subscribe(mark);
    return () => {
      unsubscribe();
      marked?.removeAttribute("aria-current");
    };
  }, [playback, rows]);
}

function isInView(element: HTMLElement): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  const panes = [element.closest(".transcript"), element.closest("main")];
  return panes.every((pane) => {
    const box = pane?.getBoundingClientRect();
    return box !== undefined && bottom > box.top && top < box.bottom;
  });
}
