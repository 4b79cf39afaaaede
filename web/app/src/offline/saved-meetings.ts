/** The newest meetings as last seen, so that they can be listed and resumed with no network. */

import type { Meeting } from "../api/types.ts";
import { load, save } from "./storage.ts";

const MOST_SAVED = 30;

export function savedMeetings(userId: string): Meeting[] | undefined {
  const saved = load("meetings");
  if (saved?.userId !== userId) return undefined;
  // The last release saved them without `held_at` and `tags`.
  return saved.meetings.map((one) => ({
    ...one,
    held_at: one.held_at ?? one.created_at,
    tags: one.tags ?? [],
  }));
}

function saveMeetings(userId: string, meetings: Meeting[]): void {
  // An answer that arrives after logging out must not bring the list back.
  if (load("user")?.id !== userId || load("loginEnded")) return;
  const newest = meetings.toSorted((a, b) => b.held_at - a.held_at).slice(0, MOST_SAVED);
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

export function saveMeeting(userId: string, meeting: Meeting): void {
  saveMeetings(userId, [meeting, ...without(userId, [meeting.id])]);
}

export function removeSavedMeetings(userId: string, ids: string[]): void {
  saveMeetings(userId, without(userId, ids));
}

function without(userId: string, ids: string[]): Meeting[] {
  return savedMeetings(userId)?.filter((meeting) => !ids.includes(meeting.id)) ?? [];
}
