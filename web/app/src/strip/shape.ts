/** The figures behind the meeting's strip. Rows are in order of start. */

import type { Row } from "../api/types.ts";
import { isUnclear } from "../unclear/rows.ts";

export type Span = [startMs: number, endMs: number];

/** A row's kind, or its cause where the kind's name would not be true of it. */
export type Mark = Row["kind"] | "unclear" | "damaged" | "not_uploaded";

export interface Totals {
  speech: number;
  unclear: number;
  silence: number;
  untranscribed: number;
  unrecorded: number;
  damaged: number;
  not_uploaded: number;
  paused: number;
}

/** The time that rows of these kinds cover. Gaps of up to `bridgeMs` are too thin to draw. */
export function spans(rows: readonly Row[], kinds: Mark[], bridgeMs = 0): Span[] {
  const merged: Span[] = [];
  for (const row of rows) {
    if (!kinds.includes(markOf(row))) continue;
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
  const waiting = covered("speech", "unclear", "untranscribed", "not_uploaded");
  const recorded = covered("speech", "unclear", "untranscribed", "not_uploaded", "damaged");
  const any = covered(
    "speech",
    "unclear",
    "untranscribed",
    "not_uploaded",
    "damaged",
    "unrecorded",
  );
  return {
    speech,
    silence: Math.max(0, durationMs - any),
    unclear: voiced - speech,
    untranscribed: heard - voiced,
    not_uploaded: waiting - heard,
    damaged: recorded - waiting,
    unrecorded: any - recorded,
    paused: rows.reduce((sum, row) => sum + (row.kind === "pause" ? row.duration_ms : 0), 0),
  };
}

/**
 * Who spoke when, by speaker; speech that has none is under null. The meeting is cut into `columns`,
 * and each goes to whoever speaks longest in it. In a long meeting a turn is thinner than a column,
 * and the speaker who is drawn last would otherwise cover all others.
 */
export function turns(
  rows: readonly Row[],
  durationMs: number,
  columns: number,
): Map<string | null, Span[]> {
  const columnMs = Math.max(durationMs, 1) / columns;
  const heard = Array.from({ length: columns }, () => new Map<string | null, number>());
  for (const row of rows) {
    if (row.kind !== "speech") continue;
    const end = Math.min(Math.ceil(row.end_ms / columnMs), columns);
    for (let index = Math.floor(row.start_ms / columnMs); index < end; index += 1) {
      const ms =
        Math.min(row.end_ms, (index + 1) * columnMs) - Math.max(row.start_ms, index * columnMs);
      heard[index]?.set(row.speaker, (heard[index]?.get(row.speaker) ?? 0) + ms);
    }
  }

  const bySpeaker = new Map<string | null, Span[]>();
  heard.forEach((column, index) => {
    const [longest] = [...column].sort((a, b) => b[1] - a[1]);
    if (!longest) return;
    const own = bySpeaker.get(longest[0]) ?? [];
    bySpeaker.set(longest[0], own);
    const last = own.at(-1);
    if (last?.[1] === index * columnMs) last[1] = (index + 1) * columnMs;
    else own.push([index * columnMs, (index + 1) * columnMs]);
  });
  return bySpeaker;
}

function markOf(row: Row): Mark {
  if (isUnclear(row)) return "unclear";
  if (row.kind !== "unrecorded") return row.kind;
  return row.cause === "damaged" || row.cause === "not_uploaded" ? row.cause : row.kind;
}
