import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { hasCode } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { Meeting } from "../api/types.ts";
import { SLOW_POLL_MS, useIsStreamed } from "../events/polling.ts";
import { useRecorderState, useSession } from "../session/context.tsx";
import { timelineQuery } from "../transcript/api.ts";
import type { Timeline } from "../transcript/timeline.ts";
import { unclearAudio } from "../unclear/rows.ts";
import { meetingQuery } from "./api.ts";
import { localMeetings, type MeetingView, viewMeeting } from "./view.ts";

interface MeetingResult {
  view: MeetingView | undefined;
  /** The server has no such meeting, and neither has the outbox. */
  missing: boolean;
  error: Error | null;
  refetch(): unknown;
}

export function useMeeting(id: string, { inBackground = false } = {}): MeetingResult {
  const { user, durations, ownCaptures } = useSession();
  const ready = useRecorderState((state) => state.ready);
  const local = useRecorderState((state) => localMeetings(state).find((m) => m.id === id));
  const streamed = useIsStreamed(id);
  const { data, error, refetch, isFetchedAfterMount } = useQuery({
    ...meetingQuery(user.id, id),
    enabled: !local?.onlyHere,
    refetchIntervalInBackground: inBackground,
    refetchInterval: ({ state }) =>
      (streamed && !state.error) || local?.recording || isSettled(user.id, state.data)
        ? SLOW_POLL_MS
        : durations.poll_ms,
  });

  // A query with no data loses its error during each poll, which must not make the page flicker.
  const [refused, setRefused] = useState(false);
  const refusedNow = hasCode(error, "not_found") || hasCode(error, "invalid_request");
  if ((data || error) && refusedNow !== refused) setRefused(refusedNow);
  const current = error === null && !refused;
  const viewer = { userId: user.id, ownCaptures, current };
  // Until the outbox is read, a saved copy could offer Resume on a meeting that was ended here.
  const known = ready || (current && isFetchedAfterMount);
  return {
    view: known ? viewMeeting(data, local, viewer) : undefined,
    missing: refused && ready && !local,
    error: refused ? null : error,
    refetch,
  };
}

interface TimelineResult {
  timeline?: Timeline;
  unreachable: boolean;
  /** The timeline was fetched during this visit, and is not just a copy from an earlier one. */
  fresh: boolean;
}

/** While this page records, the query does not poll: the recorder's poll and events fill it. */
export function useTimeline(view: MeetingView): TimelineResult {
  const { user, durations } = useSession();
  const enabled = view.status !== "recording_here" && !view.onlyHere;
  const streamed = useIsStreamed(view.id);
  const { data, isError, refetch, isFetchedAfterMount } = useQuery({
    ...timelineQuery(user.id, view.id),
    enabled,
    refetchInterval: ({ state }) =>
      (streamed && !state.error) || isSettled(user.id, view.server)
        ? SLOW_POLL_MS
        : durations.poll_ms,
  });
  const held = useRecorderState((state) => state.held !== null);

  // Fetch the rows once more when the meeting finishes: the last ones are written just before, and
  // polling then slows down. Do so too when the audio's state changes, which unclear rows show.
  const finished = view.status === "done" || view.status === "failed";
  const finalState = finished && `${view.status} ${view.server?.audio} ${view.server?.unchecked}`;
  useEffect(() => {
    if (finalState) void refetch();
  }, [finalState, refetch]);

  return { timeline: data, unreachable: enabled ? isError : held, fresh: isFetchedAfterMount };
}

/** Whether the server has no work left on a meeting, such as transcribing or deleting its audio. */
function isSettled(userId: string, meeting: Meeting | undefined): boolean {
  if (meeting?.state !== "done") return meeting?.state === "failed";
  if (meeting.unchecked) return false;
  if (meeting.audio === "deleted" || meeting.audio_until) return true;
  const rows = queryClient.getQueryData(timelineQuery(userId, meeting.id).queryKey)?.rows ?? [];
  return (unclearAudio(meeting, rows)?.until ?? 0) > Date.now() + SLOW_POLL_MS;
}
