/** Lines that the server no longer has, and that stay on the owner's page for a while. */

import { useCallback, useMemo, useState } from "react";
import type { Line } from "../transcript/timeline.ts";
import { useDrafts } from "../ui/use-draft.ts";

/** `removed` was emptied on this page, and can be brought back. `gone` went while it was being edited. */
export type Hold = "removed" | "gone";
export type ShownLine = Line & { readonly hold?: Hold };

export interface LineDraft {
  /** As it was when the editing began. */
  readonly line: Line;
  readonly typed: string;
}

export function draftKey(meetingId: string, lineId: string): string {
  return `line ${meetingId} ${lineId}`;
}

export function withHeld(
  lines: readonly Line[],
  removed: readonly Line[],
  edited: readonly Line[],
): readonly ShownLine[] {
  if (removed.length + edited.length === 0) return lines;
  const held = new Map<string, ShownLine>();
  for (const line of removed) held.set(line.id, { ...line, hold: "removed" });
  for (const line of edited) held.set(line.id, { ...line, hold: "gone" });
  for (const { id } of lines) held.delete(id);
  if (held.size === 0) return lines;
  return [...lines, ...held.values()].sort((a, b) => a.start_ms - b.start_ms);
}

interface HeldLines {
  shown: readonly ShownLine[];
  /** Starts or ends the offer to bring a line back. */
  offerUndo(line: Line, offered: boolean): void;
}

export function useShownLines(
  meetingId: string,
  lines: readonly Line[],
  owned: boolean,
): HeldLines {
  const [removed, setRemoved] = useState<readonly Line[]>([]);
  const edited = useDrafts(draftKey(meetingId, ""), ({ line }: LineDraft) => line);
  const offerUndo = useCallback((line: Line, offered: boolean): void => {
    setRemoved((known) => [
      ...known.filter(({ id }) => id !== line.id),
      ...(offered ? [line] : []),
    ]);
  }, []);
  const shown = useMemo(
    () => (owned ? withHeld(lines, removed, edited) : lines),
    [owned, lines, removed, edited],
  );
  return { shown, offerUndo };
}
