import { ApiError, answer, api, asUser, forMeeting, hasCode } from "../api/client.ts";
import { fetchTimeline } from "../transcript/api.ts";
import { refreshWorkspaces } from "../workspace/api.ts";

/** The server's limit. */
const ROWS_AT_ONCE = 1000;

export type SpeakerChange = { name?: string | null; user_id?: string | null; merge_into?: string };

export function changeSpeaker(
  userId: string,
  meeting: string,
  speaker: string,
  body: SpeakerChange,
): Promise<void> {
  const options = { ...asUser(userId), params: { path: { meeting, speaker } }, body };
  const request = api.PATCH("/api/v1/meetings/{meeting}/speakers/{speaker}", options);
  return answer(request).finally(() => fetchTimeline(userId, meeting));
}

/** Gives the new speaker's id. */
export async function addSpeaker(
  userId: string,
  meeting: string,
  body: { name?: string; user_id?: string },
): Promise<string> {
  const options = { ...forMeeting(userId, meeting), body };
  const request = api.POST("/api/v1/meetings/{meeting}/speakers", options);
  const { id } = await answer(request, "id").finally(() => fetchTimeline(userId, meeting));
  return id;
}

/** With no speaker, the rows are nobody's. */
export async function assignRows(
  userId: string,
  meeting: string,
  rowIds: readonly string[],
  speaker: string | null,
): Promise<void> {
  try {
    for (let start = 0; start < rowIds.length; start += ROWS_AT_ONCE) {
      const body = { rows: rowIds.slice(start, start + ROWS_AT_ONCE), speaker };
      const options = { ...forMeeting(userId, meeting), body };
      await answer(api.PATCH("/api/v1/meetings/{meeting}/rows", options));
    }
  } catch (error) {
    throw hasCode(error, "not_found") ? new ApiError("lines_replaced") : error;
  } finally {
    await fetchTimeline(userId, meeting);
  }
}

/** Links the speaker to the user, and has the server remember their voice. */
export async function claimSpeaker(
  userId: string,
  meeting: string,
  speaker: string,
): Promise<void> {
  const options = { ...asUser(userId), params: { path: { meeting, speaker } } };
  const request = api.POST("/api/v1/meetings/{meeting}/speakers/{speaker}/claim", options);
  await answer(request).finally(() => fetchTimeline(userId, meeting));
  await refreshWorkspaces(userId);
}
