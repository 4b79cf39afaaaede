/** Groups a transcript's rows into paragraphs, each of one speaker. */

import type { TFunction } from "i18next";
import type { Row, SpeechRow } from "../api/types.ts";
import type { Line } from "../transcript/timeline.ts";
import { isConversation, type Label, labelOf, type Person } from "./people.ts";

/**
 * How a speech row stands in the conversation. The first row of a paragraph has a label. The fields
 * are plain values, so that React can tell cheaply that a row need not be drawn again.
 */
export interface Place extends Partial<Label> {
  /** Its speaker's, or 0 if it has none. */
  readonly colour: number;
}

/**
 * By row id, and empty unless the meeting is a conversation. While labels are `awaited`, the newest
 * rows that have none get no heading: it would come and go with every label that arrives.
 */
export function placeRows(
  lines: readonly Line[],
  people: readonly Person[],
  awaited: boolean,
  t: TFunction,
): ReadonlyMap<string, Place> {
  const places = new Map<string, Place>();
  if (!isConversation(people)) return places;
  const openings = new Map<unknown, Place>(
    people.map((person) => [person.id, { colour: person.colour, ...labelOf(person, t) }]),
  );
  const unknown = { colour: 0, name: t("speakers.unknown") };
  const all = paragraphs(lines);
  const lastHeaded = awaited ? all.findLastIndex(([first]) => first?.speaker) : all.length;
  all.forEach((rows, index) => {
    const opening = openings.get(rows[0]?.speaker) ?? unknown;
    const further = { colour: opening.colour };
    for (const row of rows) {
      places.set(row.id, row === rows[0] && index <= lastHeaded ? opening : further);
    }
  });
  return places;
}

/** The rows of the paragraph that a row is in. */
export function paragraphOf(rows: readonly Row[], rowId: string): SpeechRow[] {
  return paragraphs(rows).find((paragraph) => paragraph.some(({ id }) => id === rowId)) ?? [];
}

/** A paragraph ends where the speaker changes or the recording has a break. */
function paragraphs(lines: readonly Line[]): SpeechRow[][] {
  const all: SpeechRow[][] = [];
  let open: SpeechRow[] | undefined;
  for (const line of lines) {
    if (line.kind === "pause" || line.kind === "unrecorded") open = undefined;
    if (line.kind !== "speech") continue;
    if (!open || open[0]?.speaker !== line.speaker) {
      open = [];
      all.push(open);
    }
    open.push(line);
  }
  return all;
}
