/**
 * This browser's copies of meetings, in memory and saved for offline use. A copy goes as soon as
 * the page learns that its reader may no longer see the meeting.
 */

import type { InfiniteData } from "@tanstack/react-query";
import { dropData, queryClient } from "../api/query-client.ts";
import type { Me, Meeting, MeetingList } from "../api/types.ts";
import { removeSavedMeetings, savedMeetings } from "../offline/saved-meetings.ts";

export const LIST_KEY = ["meetings", "list"];

export function editList(edit: (meetings: Meeting[]) => Meeting[]): void {
  queryClient.setQueriesData<InfiniteData<MeetingList>>(
    { queryKey: LIST_KEY },
    (list) =>
      list && { ...list, pages: list.pages.map((p) => ({ ...p, meetings: edit(p.meetings) })) },
  );
}

/** The meetings that are saved for offline use or were opened. One may be listed twice. */
export function knownMeetings(userId: string): Meeting[] {
  const opened = queryClient.getQueriesData<Meeting>({
    predicate: ({ queryKey: [kind, , part] }) => kind === "meetings" && part === "meeting",
  });
  return [...(savedMeetings(userId) ?? []), ...opened.flatMap(([, meeting]) => meeting ?? [])];
}

/** Forgets the title, transcript, minutes and notes of these meetings. */
export function forgetMeetings(userId: string, ids: string[]): void {
  if (ids.length === 0) return;
  removeSavedMeetings(userId, ids);
  editList((meetings) => meetings.filter(({ id }) => !ids.includes(id)));
  for (const id of ids) dropQueries(["meetings", id]);
  forgetQuotes();
}

/** Of the meetings that were `known` before a list was asked for, forgets those that it skips. */
export function forgetUnlisted(userId: string, known: Meeting[], firstPage: MeetingList): void {
  const listed = new Set(firstPage.meetings.map(({ id }) => id));
  const oldest = firstPage.next === null ? undefined : firstPage.meetings.at(-1);
  const skipped = known.filter(
    ({ id, held_at }) => !listed.has(id) && (!oldest || held_at > oldest.held_at),
  );
  forgetMeetings(
    userId,
    skipped.map(({ id }) => id),
  );
}

/** Forgets all that came from workspaces which the user was in `before`, and is in no longer. */
export function forgetLostWorkspaces(before: Me | null | undefined, user: Me): void {
  const lost = (id: string): boolean => !user.workspaces.some((workspace) => workspace.id === id);
  const meetings = knownMeetings(user.id).filter(({ workspace_id }) => lost(workspace_id));
  forgetMeetings(
    user.id,
    meetings.map(({ id }) => id),
  );
  for (const { id } of before?.workspaces.filter(({ id }) => lost(id)) ?? []) {
    dropQueries([...LIST_KEY, id]);
    dropQueries(["meetings", "filters", id]);
    forgetQuotes();
    dropQueries(["workspaces", user.id, id]);
  }
}

/** Lists that quote many meetings are fetched anew. An answer's key quotes them too, so it goes whole. */
function forgetQuotes(): void {
  queryClient.removeQueries({ queryKey: ["meetings", "answer"] });
  for (const kind of ["search", "ask", "actions"]) {
    void queryClient.resetQueries({ queryKey: ["meetings", kind] });
  }
}

function dropQueries(queryKey: string[]): void {
  for (const query of queryClient.getQueryCache().findAll({ queryKey })) dropData(query);
}
