/** Reading and changing meetings. Every key starts with "meetings", then the meeting's id. */

import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { answer, api, as, hasCode } from "../api/client.ts";
import { queryClient, refetchOnClash } from "../api/query-client.ts";
import type { Meeting, MeetingList } from "../api/types.ts";
import { savedMeetings, saveMeeting, saveWorkspaceMeetings } from "../offline/saved-meetings.ts";
import { applyChanges, type Timeline } from "../transcript/timeline.ts";
import { doubtWorkspaces } from "../workspace/api.ts";
import { editList, forgetMeetings, forgetUnlisted, knownMeetings, LIST_KEY } from "./cache.ts";

export const MAX_TITLE_LENGTH = 200;

export function listQuery(userId: string, workspaceId: string) {
  return infiniteQueryOptions({
    queryKey: [...LIST_KEY, workspaceId],
    async queryFn({ pageParam: after }): Promise<MeetingList> {
      const options = { ...as(userId), params: { query: { after, workspace_id: workspaceId } } };
      const known = knownMeetings(userId).filter((one) => one.workspace_id === workspaceId);
      const page = await answer(api.GET("/api/v1/meetings", options), "meetings");
      if (after === undefined) {
        forgetUnlisted(userId, known, page);
        saveWorkspaceMeetings(userId, workspaceId, page.meetings);
      }
      return page;
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page: MeetingList) => page.next ?? undefined,
    initialData: () => {
      const meetings = savedMeetings(userId)?.filter((one) => one.workspace_id === workspaceId);
      if (!meetings?.length) return undefined;
      return { pages: [{ meetings, next: null }], pageParams: [undefined] };
    },
    initialDataUpdatedAt: 0,
  });
}

export function meetingQuery(userId: string, id: string) {
  return queryOptions({
    queryKey: ["meetings", id, "meeting"],
    async queryFn(): Promise<Meeting> {
      const request = api.GET("/api/v1/meetings/{meeting}", about(userId, id));
      const meeting = await answer(request, "owner_id").catch((error) => {
        if (hasCode(error, "not_found")) {
          if (knownMeetings(userId).some((known) => known.id === id)) doubtWorkspaces(userId);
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

/** Each fetch asks only for what changed since the last. */
export function timelineQuery(userId: string, id: string) {
  return queryOptions({
    queryKey: ["meetings", id, "timeline"],
    async queryFn({ queryKey }): Promise<Timeline> {
      const known = queryClient.getQueryData<Timeline>(queryKey);
      const params = { path: { meeting: id }, query: { after: known?.cursor } };
      const request = api.GET("/api/v1/meetings/{meeting}/changes", { ...as(userId), params });
      return applyChanges(known, await answer(request, "cursor"));
    },
    // `applyChanges` keeps identities already, without comparing thousands of rows.
    structuralSharing: false,
  });
}

/** Fails with `changed_meanwhile` unless the title is still `base`. */
export async function renameMeeting(
  userId: string,
  id: string,
  title: string,
  base: string,
): Promise<void> {
  const options = { ...about(userId, id), body: { title, base_title: base } };
  const request = answer(api.PATCH("/api/v1/meetings/{meeting}", options), "owner_id");
  showMeeting(userId, await refetchOnClash(meetingQuery(userId, id).queryKey, request));
}

export async function setPrivate(userId: string, id: string, hidden: boolean): Promise<void> {
  const options = { ...about(userId, id), body: { private: hidden } };
  showMeeting(userId, await answer(api.PATCH("/api/v1/meetings/{meeting}", options), "owner_id"));
}

export async function retryTranscription(userId: string, id: string): Promise<void> {
  const request = api.POST("/api/v1/meetings/{meeting}/retry", about(userId, id));
  showMeeting(userId, await answer(request, "owner_id"));
}

export async function deleteAudio(userId: string, id: string): Promise<void> {
  const request = api.DELETE("/api/v1/meetings/{meeting}/audio", about(userId, id));
  const meeting = await answer(request, "owner_id");
  // Unclear rows have their own dates.
  await queryClient.invalidateQueries({ queryKey: timelineQuery(userId, id).queryKey });
  showMeeting(userId, meeting);
}

export async function deleteMeeting(userId: string, id: string): Promise<void> {
  await answer(api.DELETE("/api/v1/meetings/{meeting}", about(userId, id))).catch((error) => {
    if (!hasCode(error, "not_found")) throw error;
  });
  // An answer that set out earlier would bring it back.
  await queryClient.cancelQueries({ queryKey: ["meetings", id] });
  forgetMeetings(userId, [id]);
}

export function audioUrl(meetingId: string, captureId: string): string {
  return `/api/v1/meetings/${meetingId}/captures/${captureId}/audio`;
}

/** Shows what is known to be true of a meeting now, ahead of the next poll. */
export function showMeeting(userId: string, meeting: Meeting): void {
  saveMeeting(userId, meeting);
  queryClient.setQueryData(meetingQuery(userId, meeting.id).queryKey, meeting);
  editList((meetings) => meetings.map((old) => (old.id === meeting.id ? meeting : old)));
}

export function refreshMeeting(id: string): void {
  void queryClient.invalidateQueries({ queryKey: ["meetings", id] });
  void queryClient.invalidateQueries({ queryKey: LIST_KEY });
}

export function about(userId: string, meeting: string) {
  return { ...as(userId), params: { path: { meeting } } };
}
