import type { MinutesItem } from "../api/types.ts";
import { day, noonOf } from "../text/format.ts";

/** An action's day, and then the words that were said: they may give an hour too, and let the reader check the day. */
export function deadline(
  { due, due_date }: Pick<MinutesItem, "due" | "due_date">,
  language: string,
  isQuoted = false,
): string | undefined {
  const words = due && isQuoted ? `“${due}”` : due;
  if (!due_date) return words;
  const date = day(noonOf(due_date), language);
  const addsNothing = !due || [due_date, ...date.split(/,? /)].includes(due);
  return addsNothing ? date : `${date} (${words})`;
}
