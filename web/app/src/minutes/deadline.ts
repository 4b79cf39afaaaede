import type { MinutesItem } from "../api/types.ts";
import { day, noonOf } from "../text/format.ts";

/** An action's day, and then the words that were said: they may give an hour too, and let the reader check the day. */
export function deadline(
  { due, due_date }: Pick<MinutesItem, "due" | "due_date">,
  language: string,
): string | undefined {
  if (!due_date) return due;
  const date = day(noonOf(due_date), language);
  const addsNothing = !due || [due_date, ...date.split(/,? /)].includes(due);
  return addsNothing ? date : `${date} (${due})`;
}
