/** Where lines that the server no longer has stand among those that it has. */

import type { Row, SpeechRow } from "../api/types.ts";
import type { Line } from "../transcript/timeline.ts";
import { rowsAt, successorsOf, textOf } from "./successors.ts";

/**
 * `removed` was emptied on this page, and can be brought back. The others went while they were being
 * edited: `split` has other rows within its time, and `gone` has none.
 */
export type Hold = "removed" | "gone" | "split";
export type ShownLine = Line & {
  readonly hold?: Hold;
  /** For one that went while it was being edited: the rows that have its audio now. */
  readonly newRows?: readonly Row[];
  /** Those have the very words that it had, and are not shown beside it. */
  readonly standsIn?: boolean;
};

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

  const isEdited = (row: Line): boolean => edited.some(({ id }) => id === row.id);
  const hidden = new Set<Line>();
  for (const line of held.values()) {
    if (line.hold !== "gone") continue;
    const newRows = rowsAt(line, lines);
    held.set(line.id, { ...line, newRows });
    if (line.kind !== "speech") continue;
    const parts = partsOf(line, lines);
    // The editor has their words, and saving makes them one row again.
    const same = [parts, newRows].find((rows) => letters(rows) === letters([line])) ?? [];
    const standsIn = same.length > 0 && !same.some(isEdited);
    if (standsIn) for (const row of same) hidden.add(row);
    // The editor quotes a row that takes this one's place alone.
    const [only] = successorsOf(line, line.text, newRows);
    if (only && newRows.length === 1 && only.before + only.after === "" && !isEdited(only.row)) {
      hidden.add(only.row);
    }
    // Saving gives the row to the speaker of its longest part.
    const [longest] = [...parts].sort((a, b) => lengthMs(b) - lengthMs(a));
    const split = longest && ({ speaker: longest.speaker, hold: "split" } as const);
    held.set(line.id, { ...line, newRows, standsIn, ...split });
  }
  const kept = lines.filter((line) => !hidden.has(line));
  return [...kept, ...held.values()].sort((a, b) => a.start_ms - b.start_ms);
}

function partsOf(whole: SpeechRow, lines: readonly Line[]): SpeechRow[] {
  return lines
    .filter((line) => line.kind === "speech")
    .filter(({ start_ms, end_ms }) => whole.start_ms <= start_ms && end_ms <= whole.end_ms);
}

function lengthMs(row: SpeechRow): number {
  return row.end_ms - row.start_ms;
}

/** A split takes the space between two parts away, and some scripts have none. */
function letters(rows: readonly Line[]): string {
  return rows.map((row) => textOf(row).replace(/\s/g, "")).join("");
}
