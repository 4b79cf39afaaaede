import type { CalendarEvent } from "../api/types.ts";

/** A busy day must not push the meetings far down. */
const SHOWN_AT_FIRST = 3;

/** The events that are on or still to come. Where those are few, all-day and past ones fill up. */
export function nearest(events: readonly CalendarEvent[], now: number): CalendarEvent[] {
  const timed = events.filter((event) => !event.all_day);
  const ranked = [
    ...timed.filter((event) => event.ends_at > now),
    ...events.filter((event) => event.all_day),
    ...timed.filter((event) => event.ends_at <= now).reverse(),
  ].slice(0, SHOWN_AT_FIRST);
  return events.filter((event) => ranked.includes(event));
}

/** It is on, or begins so soon that people are gathering. */
export function isDue(event: CalendarEvent, now: number): boolean {
  return !event.all_day && event.starts_at - 10 * 60_000 <= now && now < event.ends_at;
}
