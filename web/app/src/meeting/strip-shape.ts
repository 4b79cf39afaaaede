/** The figures behind the meeting's strip. Rows are in order of start. */

import type { Row } from "../api/types.ts";

export type Span = [startMs: number, endMs: number];

export interface Totals {
  speech: number;
  silence: number;
  untranscribed: number;
  unrecorded: number;
  paused: number;
}

/** The time that rows of these kinds cover. Gaps of up to `bridgeMs` are too thin to draw. */
export function spans(rows: readonly Row[], kinds: Row["kind"][], bridgeMs = 0): Span[] {
  const merged: Span[] = [];
  for (const row of rows) {
    if (!kinds.includes(row.kind)) continue;
    const last = merged.at(-1);
    if (last && row.start_ms <= last[1] + bridgeMs) last[1] = Math.max(last[1], row.end_ms);
    else merged.push([row.start_ms, row.end_ms]);
  }
  return merged;
}

/** In milliseconds. Where two devices overlap, a moment counts once, as the most that is known. */
export function totals(rows: readonly Row[], durationMs: number): Totals {
  const covered = (...kinds: Row["kind"][]): number =>
    spans(rows, kinds).reduce((sum, [startMs, endMs]) => sum + endMs - startMs, 0);
  const speech = covered("speech");
  const heard = covered("speech", "untranscribed");
  const any = covered("speech", "untranscribed", "unrecorded");
  return {
    speech,
    silence: Math.max(0, durationMs - any),
    untranscribed: heard - speech,
    unrecorded: any - heard,
    paused: rows.reduce((sum, row) => sum + (row.kind === "pause" ? row.duration_ms : 0), 0),
  };
}
