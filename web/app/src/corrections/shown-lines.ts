/** Lines that the server no longer has, and that stay on an editor's page for a while. */

import { useCallback, useMemo, useState } from "react";
import type { Line } from "../transcript/timeline.ts";
import { useDrafts } from "../ui/use-draft.ts";
import { type ShownLine, withHeld } from "./holds.ts";

export interface LineDraft {
  /** As it was when the editing began. */
  readonly line: Line;
  readonly typed: string;
}

export function draftKey(meetingId: string, lineId: string): string {
  return `line ${meetingId} ${lineId}`;
}

interface HeldLines {
  shown: readonly ShownLine[];
  /** Starts or ends the offer to bring a line back. */
  offerUndo(line: Line, offered: boolean): void;
}

export function useShownLines(
  meetingId: string,
  lines: readonly Line[],
  editable: boolean,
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
    () => (editable ? withHeld(lines, removed, edited) : lines),
    [editable, lines, removed, edited],
  );
  return { shown, offerUndo };
}
