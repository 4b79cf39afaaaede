/** Notes and bookmarks, which wait in the outbox like audio. */

import type { KnownMeeting, OutboxNote } from "../state.ts";
import type { Context } from "./context.ts";
import { type Entry, inOrder, keys } from "./entries.ts";

export function addNote(context: Context, meeting: KnownMeeting, text: string, atMs: number): void {
  const { outbox, platform, time } = context;
  const noteId = platform.newId();
  const common = { key: keys.note(noteId), meetingId: meeting.id, order: outbox.nextOrder() };
  const fields = { noteId, title: meeting.title, text, atMs: Math.round(atMs) };
  outbox.edit({ put: [{ kind: "note", ...common, ...fields, written: time.stamp() }] });
}

export function listNotes(entries: readonly Entry[]): OutboxNote[] {
  return entries
    .filter((entry) => entry.kind === "note")
    .sort(inOrder)
    .map(({ noteId, meetingId, title, text, atMs, aside }) => {
      return { id: noteId, meetingId, title, text, atMs, problem: aside ?? null };
    });
}
