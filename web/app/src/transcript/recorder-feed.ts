import type { TimelineUpdate } from "@ieum/recorder";
import { queryClient } from "../api/query-client.ts";
import { streamedMeeting } from "../events/polling.ts";
import { refetchChanged } from "../events/refetch.ts";
import { timelineQuery } from "./api.ts";
import { applyChanges, type Timeline } from "./timeline.ts";

/**
 * Shows the rows that the recorder's own poll brings. It keeps a timeline of its own, because the
 * poll has its own cursor, and the query cache drops what no page is showing.
 */
export function recorderFeed(userId: string): (update: TimelineUpdate) => void {
  let timeline: Timeline | undefined;
  return ({ meetingId, changes, whole }: TimelineUpdate) => {
    timeline = applyChanges(whole ? undefined : timeline, changes);
    const { queryKey } = timelineQuery(userId, meetingId);
    const { data: shown, error } = queryClient.getQueryState(queryKey) ?? {};
    if (streamedMeeting.get() !== meetingId || !shown || error) {
      queryClient.setQueryData(queryKey, timeline);
      return;
    }
    // Events may have brought newer rows than this poll's, and those must not vanish again.
    // There is no telling which of two cursors is the newer, so the server is asked.
    const same =
      shown.cursor === timeline.cursor &&
      shown.durationMs === timeline.durationMs &&
      JSON.stringify(shown.speakers) === JSON.stringify(timeline.speakers);
    if (!same) void refetchChanged(queryKey);
  };
}
