import { answer, api, forMeeting } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import { showMeeting } from "../meeting/api.ts";
import { timelineQuery } from "../transcript/api.ts";

/** The whole timeline: a position in it is a position in the transcript. */
export function keptAudioUrl(id: string): string {
  return `/api/v1/meetings/${id}/audio`;
}

export async function deleteAudio(userId: string, id: string): Promise<void> {
  const request = api.DELETE("/api/v1/meetings/{meeting}/audio", forMeeting(userId, id));
  const meeting = await answer(request, "owner_id");
  // Unclear rows have their own dates.
  await queryClient.invalidateQueries({ queryKey: timelineQuery(userId, id).queryKey });
  showMeeting(userId, meeting);
}
