import { answer, api, forMeeting } from "../api/client.ts";
import { showMeeting } from "../meeting/api.ts";

export async function retryTranscription(userId: string, id: string): Promise<void> {
  const request = api.POST("/api/v1/meetings/{meeting}/retry", forMeeting(userId, id));
  showMeeting(userId, await answer(request, "owner_id"));
}

export function captureAudioUrl(meetingId: string, captureId: string): string {
  return `/api/v1/meetings/${meetingId}/captures/${captureId}/audio`;
}
