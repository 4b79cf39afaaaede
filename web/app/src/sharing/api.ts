import { about, answer, api } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { Keys } from "../keys/keys.ts";
import { showMeeting } from "../meeting/api.ts";

export async function setPrivate(userId: string, id: string, hidden: boolean): Promise<void> {
  const options = { ...about(userId, id), body: { private: hidden } };
  showMeeting(userId, await answer(api.PATCH("/api/v1/meetings/{meeting}", options), "owner_id"));
}

export function shares(userId: string, meeting: string): Keys {
  const [path, options] = ["/api/v1/meetings/{meeting}/shares", about(userId, meeting)] as const;
  return {
    kind: "shares",
    queryKey: ["meetings", meeting, "shares"],
    list: () => answer(api.GET(path, options), "keys"),
    create: (name) => answer(api.POST(path, { ...options, body: { name } }), "token"),
    revoke: (id) =>
      answer(api.DELETE(`${path}/{id}`, { ...options, params: { path: { meeting, id } } })),
    present: (token) => `${location.origin}/shared#${token}`,
  };
}

export async function revokeAllShares(userId: string, meeting: string): Promise<void> {
  const options = { ...about(userId, meeting), body: { revoke_shares: true } };
  await answer(api.PATCH("/api/v1/meetings/{meeting}", options), "owner_id");
  await queryClient.invalidateQueries({ queryKey: shares(userId, meeting).queryKey });
}
