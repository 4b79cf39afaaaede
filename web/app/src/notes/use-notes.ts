import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { SLOW_POLL_MS } from "../events/polling.ts";
import type { MeetingView } from "../meeting/view.ts";
import { useRecorderState, useSession } from "../session/context.tsx";
import { notesQuery } from "./api.ts";
import { type NoteLine, noteLines } from "./note-lines.ts";

/** The server's notes, and those that are still in the outbox. */
export function useNotes(view: MeetingView): NoteLine[] {
  const { user } = useSession();
  const local = useRecorderState((state) => state.notes.filter((n) => n.meetingId === view.id));
  const { data: stored, refetch } = useQuery({
    ...notesQuery(user.id, view.id),
    enabled: !view.onlyHere,
    refetchInterval: SLOW_POLL_MS,
  });
  // Audio that came after a note can move it.
  const done = view.status === "done";
  useEffect(() => {
    if (done) void refetch({ cancelRefetch: false });
  }, [done, refetch]);
  return useMemo(() => noteLines(stored ?? [], local), [stored, local]);
}
