/** The newest meetings as last seen, so that they can be listed and resumed with no network. */

import type { Me, Meeting } from "../api/types.ts";
import { load, save } from "./storage.ts";

const MOST_SAVED = 30;

export function savedMeetings(userId: string): Meeting[] | undefined {
  const saved = load("meetings");
  return saved?.userId === userId ? saved.meetings : undefined;
}

function saveMeetings(userId: string, meetings: Meeting[]): void {
  // An answer that arrives after logging out must not bring the list back.
  if (load("user")?.id !== userId) return;
  const newest = meetings.toSorted((a, b) => b.created_at - a.created_at).slice(0, MOST_SAVED);
  save("meetings", { userId, meetings: newest });
}

export function saveWorkspaceMeetings(
  userId: string,
  workspaceId: string,
  meetings: Meeting[],
): void {
  const others = savedMeetings(userId)?.filter((meeting) => meeting.workspace_id !== workspaceId);
  saveMeetings(userId, [...meetings, ...(others ?? [])]);
}

/** Forgets the meetings of workspaces that the user is no longer in. */
export function keepMeetingsOf({ id, workspaces }: Me): void {
  const joined = new Set(workspaces.map((workspace) => workspace.id));
  saveMeetings(id, savedMeetings(id)?.filter((meeting) => joined.has(meeting.workspace_id)) ?? []);
}

export function saveMeeting(userId: string, meeting: Meeting): void {
  saveMeetings(userId, [meeting, ...without(userId, meeting.id)]);
}

export function forgetMeeting(userId: string, meetingId: string): void {
  saveMeetings(userId, without(userId, meetingId));
}

function without(userId: string, meetingId: string): Meeting[] {
  return savedMeetings(userId)?.filter((meeting) => meeting.id !== meetingId) ?? [];
}
