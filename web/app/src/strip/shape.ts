/** The figures behind the meeting's strip. Rows are in order of start. */

import type { Row } from "../api/types.ts";
import { isUnclear } from "../unclear/rows.ts";

export type Span = [startMs: number, endMs: number];

/** A row's kind, but unclear rows are set apart from those that wait for their text. */
export type Mark = Row["kind"] | "unclear";

export interface Totals {
  speech: number;
  unclear: number;
  silence: number;
  untranscribed: number;
  unrecorded: number;
  paused: number;
}

/** The time that rows of these kinds cover. Gaps of up to `bridgeMs` are too thin to draw. */
export function spans(rows: readonly Row[], kinds: Mark[], bridgeMs = 0): Span[] {
  const merged: Span[] = [];
  for (const row of rows) {
    if (!kinds.includes(isUnclear(row) ? "unclear" : row.kind)) continue;
    const last = merged.at(-1);
    if (last && row.start_ms <= last[1] + bridgeMs) last[1] = Math.max(last[1], row.end_ms);
    else merged.push([row.start_ms, row.end_ms]);
  }
  return merged;
}

/** The milliseconds of each kind. Where two devices overlap, a moment counts only once. */
export function totals(rows: readonly Row[], durationMs: number): Totals {
  const covered = (...kinds: Mark[]): number =>
    spans(rows, kinds).reduce((sum, [startMs, endMs]) => sum + endMs - startMs, 0);
  const speech = covered("speech");
  const voiced = covered("speech", "unclear");
  const heard = covered("speech", "unclear", "untranscribed");
  const any = covered("speech", "unclear", "untranscribed", "unrecorded");
  return {
    speech,
    silence: Math.max(0, durationMs - any),
    unclear: voiced - speech,
    untranscribed: heard - voiced,
    unrecorded: any - heard,
    paused: rows.reduce((sum, row) => sum + (row.kind === "pause" ? row.duration_ms : 0), 0),
  };
}
