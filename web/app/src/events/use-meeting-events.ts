import { focusManager, type QueryKey } from "@tanstack/react-query";
import { useEffect, useSyncExternalStore } from "react";
import { queryClient } from "../api/query-client.ts";
import { meetingQuery } from "../meeting/api.ts";
import type { MeetingView } from "../meeting/view.ts";
import { minutesQuery } from "../minutes/api.ts";
import { notesQuery } from "../notes/api.ts";
import { useSession } from "../session/context.tsx";
import { timelineQuery } from "../transcript/api.ts";
import { meetingEvents } from "./api.ts";
import { follow, type Part } from "./follow.ts";
import { streamedMeeting } from "./polling.ts";
import { refetchChanged } from "./refetch.ts";

const QUERIES: Record<Part, (userId: string, id: string) => { queryKey: QueryKey }> = {
  meeting: meetingQuery,
  rows: timelineQuery,
  minutes: minutesQuery,
  notes: notesQuery,
};

/** Fetches the parts of a meeting as the server says that they change, while the tab is visible. */
export function useMeetingEvents({ id, onlyHere }: MeetingView): void {
  const userId = useSession().user.id;
  const visible = useSyncExternalStore(focusManager.subscribe, () => focusManager.isFocused());
  useEffect(() => {
    if (!visible || onlyHere) return;
    return follow(meetingEvents(userId, id), {
      delivering: (isDelivering) => streamedMeeting.set(isDelivering ? id : undefined),
      changed(parts) {
        for (const part of parts) {
          const { queryKey } = QUERIES[part](userId, id);
          // A recording page shows the rows too, although its query for them does not poll.
          const isShown =
            part === "rows" || queryClient.getQueryCache().find({ queryKey })?.isActive();
          if (isShown) void refetchChanged(queryKey);
        }
      },
    });
  }, [userId, id, visible, onlyHere]);
}
