/** Where lines that the server no longer has stand among those that it has. */

import type { SpeechRow } from "../api/types.ts";
import type { Line } from "../transcript/timeline.ts";

/**
 * `removed` was emptied on this page, and can be brought back. The others went while they were being
 * edited: `split` has other rows in its place, and `gone` has none.
 */
export type Hold = "removed" | "gone" | "split";
export type ShownLine = Line & { readonly hold?: Hold };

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

  const hidden = new Set<Line>();
  for (const line of held.values()) {
    if (line.hold !== "gone" || line.kind !== "speech") continue;
    const parts = partsOf(line, lines);
    const [longest] = [...parts].sort((a, b) => lengthMs(b) - lengthMs(a));
    if (!longest) continue;
    // Saving gives the row to that speaker too.
    held.set(line.id, { ...line, speaker: longest.speaker, hold: "split" });
    // The editor has their words, and saving makes them one row again.
    const isEdited = parts.some((part) => edited.some(({ id }) => id === part.id));
    const areWhole = parts.length > 1 && letters(parts) === letters([line]);
    if (areWhole && !isEdited) for (const part of parts) hidden.add(part);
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
function letters(rows: readonly SpeechRow[]): string {
  return rows.map(({ text }) => text.replace(/\s/g, "")).join("");
}
