import type { Context } from "./context.ts";
import { type Entry, keys, type Stamp } from "./entries.ts";

/**
 * The outbox entries that end a meeting. The days to keep the audio also get an entry of their own,
 * because audio that is set aside still needs them after the End has been sent.
 */
export function endEntries(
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
