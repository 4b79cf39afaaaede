/** How often a page polls for a meeting, which depends on whether its events arrive. */

import { createSignal, useSignal } from "../ui/signal.ts";

/**
 * The pace for a finished meeting, which may still be renamed or get late audio. It is also the pace
 * while events arrive, since some changes cause no event, such as a lease running out.
 */
export const SLOW_POLL_MS = 10_000;

/** The id of the meeting whose events reach this page just now. */
export const streamedMeeting = createSignal<string | undefined>(undefined);

export function useIsStreamed(meetingId: string): boolean {
  return useSignal(streamedMeeting) === meetingId;
}
