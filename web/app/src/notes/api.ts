/** Reading and changing the notes in a transcript. New ones go through the recorder. */

import type { OutboxNote } from "@ieum/recorder";
import { queryOptions } from "@tanstack/react-query";
import { answer, api, asUser, forMeeting, hasCode } from "../api/client.ts";
import { queryClient, refetchOnClash } from "../api/query-client.ts";
import type { Note } from "../api/types.ts";

export function notesQuery(userId: string, id: string) {
  return queryOptions({
    queryKey: ["meetings", id, "notes"],
    async queryFn(): Promise<Note[]> {
      const request = api.GET("/api/v1/meetings/{meeting}/notes", forMeeting(userId, id));
      return (await answer(request, "notes")).notes;
    },
  });
}

export async function editNote(
  userId: string,
  id: string,
  noteId: string,
  text: string,
  base: string,
): Promise<void> {
  const params = { path: { meeting: id, note: noteId } };
  const options = { ...asUser(userId), params, body: { text, base_text: base } };
  const request = answer(api.PATCH("/api/v1/meetings/{meeting}/notes/{note}", options));
  await refetchOnClash(notesQuery(userId, id).queryKey, request);
  showNotes(userId, id, (notes) => notes.map((n) => (n.id === noteId ? { ...n, text } : n)));
}

export async function deleteNote(userId: string, id: string, noteId: string): Promise<void> {
  const options = { ...asUser(userId), params: { path: { meeting: id, note: noteId } } };
  await answer(api.DELETE("/api/v1/meetings/{meeting}/notes/{note}", options)).catch((error) => {
    if (!hasCode(error, "not_found")) throw error;
  });
  showNotes(userId, id, (notes) => notes.filter((note) => note.id !== noteId));
}

/** Keeps a note on the page between leaving the outbox and coming back from the server. */
export function showSentNote(userId: string, { id, meetingId, atMs, text }: OutboxNote): void {
  showNotes(userId, meetingId, (notes) =>
    notes.some((note) => note.id === id) ? notes : [...notes, { id, at_ms: atMs, text }],
  );
}

function showNotes(userId: string, id: string, edit: (notes: Note[]) => Note[]): void {
  const { queryKey } = notesQuery(userId, id);
  queryClient.setQueryData(queryKey, (notes) => edit(notes ?? []));
  void queryClient.invalidateQueries({ queryKey });
}
