import { answer, api, forMeeting } from "../api/client.ts";
import { showMeeting } from "../meeting/api.ts";

const PATH = "/api/v1/meetings/{meeting}/transcribe";

export async function transcribeAgain(
  userId: string,
  id: string,
  body: { language: string; model?: string },
): Promise<void> {
  showMeeting(
    userId,
    await answer(api.POST(PATH, { ...forMeeting(userId, id), body }), "owner_id"),
  );
}

/** Also dismisses the news that it failed. */
export async function cancelRetranscription(userId: string, id: string): Promise<void> {
  showMeeting(userId, await answer(api.DELETE(PATH, forMeeting(userId, id)), "owner_id"));
}
