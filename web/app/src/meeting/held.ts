/** When a meeting was held: a moment, or only a day, which is the same day in every time zone. */

import type { Meeting } from "../api/types.ts";
import { date, dateAndTime, noonOf } from "../text/format.ts";

export interface Held {
  readonly held_at: number;
  readonly held_on: string | null;
}

/** The server's limits on a meeting's date, for a date field. */
export const DAY_LIMITS = { min: "1980-01-02", max: "2099-12-30" };

/** A moment on the meeting's day, where the reader is. */
export function localMoment({ held_at, held_on }: Held): number {
  return held_on ? noonOf(held_on) : held_at;
}

export function heldText(held: Held, language: string): string {
  return (held.held_on ? date : dateAndTime)(localMoment(held), language);
}

/** The values of a date field and a time field. */
export function toFields(held: Held): { day: string; time: string } {
  // Swedish writes both as the fields do.
  const [day = "", time = ""] = new Date(localMoment(held)).toLocaleString("sv").split(" ");
  return { day, time: held.held_on ? "" : time.slice(0, 5) };
}

export function fromFields(day: string, time: string): { held_at: number } | { held_on: string } {
  return time ? { held_at: new Date(`${day}T${time}`).getTime() } : { held_on: day };
}

/** An import to which neither its file nor a person has given a date. It has that of its upload. */
export function isUndated(meeting: Meeting | undefined): boolean {
  return Boolean(meeting?.import && meeting.held_at === meeting.created_at);
}
