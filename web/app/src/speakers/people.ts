/** A meeting's speakers as the page shows them: each with a colour and a share of the talk. */

import type { TFunction } from "i18next";
import type { Row, Speaker, SpeechRow } from "../api/types.ts";

/** The number of `voice-N` classes in `speakers.css`. */
const COLOURS = 10;

export interface Person extends Speaker {
  readonly number: number;
  /** From 1 to `COLOURS`. */
  readonly colour: number;
  readonly speechMs: number;
  /** Of all speech that has a speaker, from 0 to 1. */
  readonly share: number;
}

/** In the order of their numbers. A speaker who has neither a row nor a name is left out. */
export function listPeople(speakers: readonly Speaker[], rows: readonly Row[]): Person[] {
  const spokenMs = new Map<string, number>();
  for (const row of rows) {
    if (row.kind !== "speech" || !row.speaker) continue;
    spokenMs.set(row.speaker, (spokenMs.get(row.speaker) ?? 0) + row.end_ms - row.start_ms);
  }
  const totalMs = [...spokenMs.values()].reduce((sum, ms) => sum + ms, 0);
  const taken = new Set<number>();
  return speakers
    .filter(({ id, name }) => name || spokenMs.has(id))
    .map((speaker) => ({ ...speaker, number: numberOf(speaker.id) }))
    .sort((a, b) => a.number - b.number)
    .map((speaker) => {
      const speechMs = spokenMs.get(speaker.id) ?? 0;
      const colour = takeColour(speaker.number, taken);
      return { ...speaker, colour, speechMs, share: speechMs / Math.max(totalMs, 1) };
    });
}

export function numberOf(speakerId: string): number {
  return Number(speakerId.replace(/^\D*/, ""));
}

/** A colour goes with a number, so that a merge recolours nobody. Higher numbers take a free one. */
function takeColour(number: number, taken: Set<number>): number {
  if (taken.size === COLOURS) taken.clear();
  let colour = ((number - 1) % COLOURS) + 1;
  while (taken.has(colour)) colour = (colour % COLOURS) + 1;
  taken.add(colour);
  return colour;
}

/** Whether labels tell the reader anything. "Speaker 1" all through a lecture does not. */
export function isConversation(people: readonly Person[]): boolean {
  return people.length > 1 || people.some(({ name }) => name);
}

export function nameOf({ name, number }: Person, t: TFunction): string {
  return name ?? t("speakers.unnamed", { number });
}

/** For a choice among `people`, where a colour must not be all that tells two of them apart. */
export function distinctName(person: Person, people: readonly Person[], t: TFunction): string {
  const name = nameOf(person, t);
  const isShared = people.some((other) => other.id !== person.id && nameOf(other, t) === name);
  return isShared ? t("speakers.namesake", { name, number: person.number }) : name;
}

/** The one who has lines, and whom a person has said to be this member. */
export function speakingAs(people: readonly Person[], userId: string): Person | undefined {
  return people.find((it) => it.user_id === userId && !it.recognised && it.speechMs > 0);
}

export interface Label {
  readonly name: string;
  /** Who it may be. That stands beside the name, and never in its place. */
  readonly guess?: string;
}

export function labelOf(person: Person, t: TFunction): Label {
  const guess = person.suggestion && t("speakers.maybe", { name: person.suggestion.name });
  return { name: nameOf(person, t), guess: guess ?? undefined };
}

/** The row by which a speaker is easiest to recognise. */
export function longestRow(rows: readonly Row[], speakerId: string): SpeechRow | undefined {
  const length = (row: SpeechRow): number => row.end_ms - row.start_ms;
  return rows
    .filter((row) => row.kind === "speech")
    .filter((row) => row.speaker === speakerId)
    .sort((a, b) => length(b) - length(a))[0];
}
