/** Moving a meeting to another workspace, and handing it to another member. */

import { ApiError, answer, api, forMeeting } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { Meeting } from "../api/types.ts";
import { showMeeting } from "../meeting/api.ts";
import { editList, forgetMeetings } from "../meeting/cache.ts";

export async function moveMeeting(
  userId: string,
  id: string,
  body: { workspace_id: string; revoke_shares: boolean },
): Promise<void> {
  const moved = await change(userId, id, body, { not_found: "not_there" });
  editList((meetings) => meetings.filter((meeting) => meeting.id !== id));
  showMeeting(userId, moved);
  void queryClient.invalidateQueries({ queryKey: ["meetings"] });
}

export async function handOver(userId: string, id: string, owner_id: string): Promise<void> {
  const wording = {
    meeting_in_progress: "new_owner_busy",
    not_finished: "still_arriving",
    invalid_request: "not_a_member",
  };
  const handed = await change(userId, id, { owner_id }, wording);
  if (handed.private) forgetMeetings(userId, [id]);
  else showMeeting(userId, handed);
}

/** `wording` gives refusals codes of the page's own, where their usual sentences would mislead. */
async function change(
  userId: string,
  id: string,
  body: { workspace_id?: string; revoke_shares?: boolean; owner_id?: string },
  wording: Record<string, string>,
): Promise<Meeting> {
  const request = api.PATCH("/api/v1/meetings/{meeting}", { ...forMeeting(userId, id), body });
  const meeting = await answer(request, "owner_id").catch((error) => {
    const code = error instanceof ApiError && wording[error.code];
    throw code ? new ApiError(code) : error;
  });
  // An answer that set out earlier would put it back.
  await queryClient.cancelQueries({ queryKey: ["meetings", id, "meeting"] });
  return meeting;
}
