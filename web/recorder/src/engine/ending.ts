import type { Context } from "./context.ts";
import { type Entry, keys, type Stamp } from "./entries.ts";

/** An End, and its choice apart from it, since audio that is set aside outlasts the End. */
export function ending(
  { outbox }: Context,
  meetingId: string,
  written: Stamp,
  keepAudioDays: number | undefined,
): Entry[] {
  const common = { meetingId, order: outbox.nextOrder() };
  const end: Entry = { kind: "end", key: keys.end(meetingId), ...common, written, keepAudioDays };
  if (keepAudioDays === undefined) return [end];
  return [end, { kind: "keep", key: keys.keep(meetingId), ...common, days: keepAudioDays }];
}
