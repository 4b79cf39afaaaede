/** What the checks of audio, time and stops all need to know about a press of the button. */

import type { World } from "../world/world.ts";
import type { Capture } from "./model.ts";
import type { Press, Truth } from "./truth.ts";

export const IMPORT_TITLE = "Imported";

export function pressBehind(truth: Truth, { chunks }: Capture): Press | undefined {
  const run = chunks[0]?.runs[0];
  return run && truth.pressOf(run.start);
}

/** A press that starts a meeting may die before it learns which, so the caller can say. */
export function wasAskedToStop(
  { truth }: World,
  press: Press,
  inMeeting = press.meetingId,
): boolean {
  const ends = truth.ends.filter(
    ({ device, atMs }) => device === press.device && atMs >= press.atMs,
  );
  return press.ask !== undefined || ends.some(({ meetingId }) => meetingId === inMeeting);
}
