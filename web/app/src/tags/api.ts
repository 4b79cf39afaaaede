import { answer, api, forMeeting } from "../api/client.ts";
import { showMeeting } from "../meeting/api.ts";

/** What somebody else has added or removed since `base` was read stays so. */
export async function setTags(
  userId: string,
  id: string,
  tags: string[],
  base: string[],
): Promise<void> {
  const options = { ...forMeeting(userId, id), body: { tags, base_tags: base } };
  showMeeting(userId, await answer(api.PATCH("/api/v1/meetings/{meeting}", options), "owner_id"));
}
