/** Reading and changing meetings. Every key starts with "meetings", then the meeting's id. */

import { queryOptions } from "@tanstack/react-query";
import { answer, api, forMeeting, hasCode } from "../api/client.ts";
import { queryClient, refetchOnClash } from "../api/query-client.ts";
import type { Meeting } from "../api/types.ts";
import { savedMeetings, saveMeeting } from "../offline/saved-meetings.ts";
import { recheckWorkspaces } from "../workspace/api.ts";
import { editList, forgetMeetings, knownMeetings, LIST_KEY } from "./cache.ts";

export function meetingQuery(userId: string, id: string) {
  return queryOptions({
    queryKey: ["meetings", id, "meeting"],
    async queryFn(): Promise<Meeting> {
      const request = api.GET("/api/v1/meetings/{meeting}", forMeeting(userId, id));
      const meeting = await answer(request, "owner_id").catch((error) => {
        if (hasCode(error, "not_found")) {
          if (knownMeetings(userId).some((known) => known.id === id)) recheckWorkspaces(userId);
          forgetMeetings(userId, [id]);
        }
        throw error;
      });
      saveMeeting(userId, meeting);
      return meeting;
    },
    initialData: () => savedMeetings(userId)?.find((meeting) => meeting.id === id),
    initialDataUpdatedAt: 0,
  });
}

/** Fails with `changed_meanwhile` unless the title is still `base`. */
export async function renameMeeting(
  userId: string,
  id: string,
  title: string,
  base: string,
): Promise<void> {
  const options = { ...forMeeting(userId, id), body: { title, base_title: base } };
  const request = answer(api.PATCH("/api/v1/meetings/{meeting}", options), "owner_id");
  showMeeting(userId, await refetchOnClash(meetingQuery(userId, id).queryKey, request));
}

/** The due dates in its minutes change with it, and so does its place in the list. */
export async function redateMeeting(
  userId: string,
  id: string,
  body: { held_at: number } | { held_on: string },
): Promise<void> {
  const options = { ...forMeeting(userId, id), body };
  showMeeting(userId, await answer(api.PATCH("/api/v1/meetings/{meeting}", options), "owner_id"));
  refreshMeeting(id);
}

export async function deleteMeeting(userId: string, id: string): Promise<void> {
  await answer(api.DELETE("/api/v1/meetings/{meeting}", forMeeting(userId, id))).catch((error) => {
    if (!hasCode(error, "not_found")) throw error;
  });
  // An answer that set out earlier would bring it back.
  await queryClient.cancelQueries({ queryKey: ["meetings", id] });
  forgetMeetings(userId, [id]);
}

/** Shows what is known to be true of a meeting now, ahead of the next poll. */
export function showMeeting(userId: string, meeting: Meeting): void {
  saveMeeting(userId, meeting);
  queryClient.setQueryData(meetingQuery(userId, meeting.id).queryKey, meeting);
  editList((meetings) =>
    meetings.map((old) => (old.id === meeting.id ? { ...old, ...meeting } : old)),
  );
}

export function refreshMeeting(id: string): void {
  void queryClient.invalidateQueries({ queryKey: ["meetings", id] });
  void queryClient.invalidateQueries({ queryKey: LIST_KEY });
}
