import { ApiError, answer, api, asUser, hasCode } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import { meetingQuery } from "../meeting/api.ts";
import { fetchTimeline } from "../transcript/api.ts";
import { rewrite, type Successor, textOf } from "./successors.ts";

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
