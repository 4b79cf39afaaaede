import { queryOptions } from "@tanstack/react-query";
import { ApiError, answer, api, asUser, forMeeting, hasCode } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { WorkspaceSettings } from "../api/types.ts";
import { meetingQuery } from "../meeting/api.ts";
import { minutesQuery } from "../minutes/api.ts";
import { fetchTimeline } from "../transcript/api.ts";
import { changeWorkspace } from "../workspace/api.ts";
import { readVocabulary } from "../workspace/vocabulary.ts";
import { rewrite, type Successor, textOf } from "./successors.ts";

/** A row's text before and after a person corrected it. */
export interface Correction {
  before: string;
  after: string;
}

/**
 * Corrects a speech row, or gives an unclear one its words. Empty text removes either. Fails with
 * `changed_meanwhile` unless a speech row still reads `base`.
 */
export async function writeRow(
  userId: string,
  id: string,
  rowId: string,
  text: string,
  base?: string,
): Promise<void> {
  const params = { path: { meeting: id, row: rowId } };
  const options = { ...asUser(userId), params, body: { text, base_text: base } };
  try {
    await answer(api.PATCH("/api/v1/meetings/{meeting}/rows/{row}", options));
  } catch (error) {
    const isGone = hasCode(error, "not_found");
    if (isGone || hasCode(error, "changed_meanwhile")) await fetchTimeline(userId, id);
    throw isGone ? new ApiError("line_replaced") : error;
  }
  await fetchTimeline(userId, id);
  // Typing in or dismissing an unclear row changes the minutes and the audio.
  void queryClient.invalidateQueries({ queryKey: meetingQuery(userId, id).queryKey });
}

/** Puts a correction into the rows that have taken its own row's place. */
export async function writeSuccessors(
  userId: string,
  id: string,
  successors: readonly Successor[],
  typed: string,
): Promise<void> {
  try {
    for (const { row, text } of rewrite(successors, typed)) {
      await writeRow(userId, id, row.id, text, textOf(row));
    }
  } catch (error) {
    throw hasCode(error, "changed_meanwhile") ? new ApiError("line_replaced") : error;
  }
}

/** The term that a correction has put right, or null. Only a finished meeting has any to replace. */
export function termQuery(userId: string, id: string, body: Correction, isFinished: boolean) {
  return queryOptions({
    queryKey: ["meetings", id, "term", body, isFinished],
    async queryFn() {
      const options = { ...forMeeting(userId, id), body };
      const request = api.POST("/api/v1/meetings/{meeting}/replace/suggest", options);
      return (await answer(request, "term")).term;
    },
    gcTime: 0,
  });
}

/** Replaces a term in the transcript and the minutes, and says how often. */
export async function replaceTerm(
  userId: string,
  id: string,
  body: { find: string; with: string },
): Promise<number> {
  const options = { ...forMeeting(userId, id), body };
  const { count } = await answer(api.POST("/api/v1/meetings/{meeting}/replace", options), "count");
  await fetchTimeline(userId, id);
  for (const { queryKey } of [minutesQuery(userId, id), meetingQuery(userId, id)]) {
    void queryClient.invalidateQueries({ queryKey });
  }
  return count;
}

export async function addToVocabulary(
  userId: string,
  { workspace, term }: { workspace: WorkspaceSettings; term: string },
): Promise<void> {
  const base = { vocabulary: workspace.vocabulary };
  const vocabulary = readVocabulary([...base.vocabulary, term].join("\n"));
  await changeWorkspace(userId, workspace.id, { base, vocabulary });
}
