/** Reading and changing meetings. Every key starts with "meetings", then the meeting's id. */

import { type InfiniteData, infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { applyChanges, type Timeline } from "../meeting/timeline.ts";
import {
  forgetMeeting,
  savedMeetings,
  saveMeeting,
  saveWorkspaceMeetings,
} from "../offline/saved-meetings.ts";
import { answer, api, as, hasCode } from "./client.ts";
import { queryClient } from "./query-client.ts";
import type { Meeting, MeetingList } from "./types.ts";

export const MAX_TITLE_LENGTH = 200;

const LIST_KEY = ["meetings", "list"];

export function listQuery(userId: string, workspaceId: string) {
  return infiniteQueryOptions({
    queryKey: [...LIST_KEY, workspaceId],
    async queryFn({ pageParam: after }): Promise<MeetingList> {
      const options = { ...as(userId), params: { query: { after, workspace_id: workspaceId } } };
      const page = await answer(api.GET("/api/v1/meetings", options), "meetings");
      if (after === undefined) saveWorkspaceMeetings(userId, workspaceId, page.meetings);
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
        if (hasCode(error, "not_found")) forgetMeeting(userId, id);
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

export async function renameMeeting(userId: string, id: string, title: string): Promise<void> {
  const options = { ...about(userId, id), body: { title } };
  showMeeting(userId, await answer(api.PATCH("/api/v1/meetings/{meeting}", options), "owner_id"));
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
  showMeeting(userId, await answer(request, "owner_id"));
}

export async function deleteMeeting(userId: string, id: string): Promise<void> {
  await answer(api.DELETE("/api/v1/meetings/{meeting}", about(userId, id))).catch((error) => {
    if (!hasCode(error, "not_found")) throw error;
  });
  forgetMeeting(userId, id);
  editList((meetings) => meetings.filter((meeting) => meeting.id !== id));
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

function editList(edit: (meetings: Meeting[]) => Meeting[]): void {
  queryClient.setQueriesData<InfiniteData<MeetingList>>(
    { queryKey: LIST_KEY },
    (list) =>
      list && { ...list, pages: list.pages.map((p) => ({ ...p, meetings: edit(p.meetings) })) },
  );
}

export function about(userId: string, meeting: string) {
  return { ...as(userId), params: { path: { meeting } } };
}
