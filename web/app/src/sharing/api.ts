import { queryOptions } from "@tanstack/react-query";
import { ApiError, answer, api, forMeeting, hasCode } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { Share } from "../api/types.ts";
import type { Keys } from "../keys/keys.ts";
import { showMeeting } from "../meeting/api.ts";

const REFRESH_MS = 15_000;
/** A finished meeting hardly changes, but its link may be revoked. */
const FINISHED_REFRESH_MS = 60_000;

export async function setPrivate(userId: string, id: string, hidden: boolean): Promise<void> {
  const options = { ...forMeeting(userId, id), body: { private: hidden } };
  showMeeting(userId, await answer(api.PATCH("/api/v1/meetings/{meeting}", options), "owner_id"));
}

export function shares(userId: string, meeting: string): Keys<Share> {
  const [path, options] = [
    "/api/v1/meetings/{meeting}/shares",
    forMeeting(userId, meeting),
  ] as const;
  return {
    kind: "shares",
    queryKey: ["meetings", meeting, "shares"],
    list: () => answer(api.GET(path, options), "keys"),
    create(name, form) {
      const body = {
        name,
        transcript: form.has("transcript"),
        days: Number(form.get("days")) || undefined,
        password: String(form.get("password")) || undefined,
      };
      return answer(api.POST(path, { ...options, body }), "token");
    },
    revoke: (id) =>
      answer(api.DELETE(`${path}/{id}`, { ...options, params: { path: { meeting, id } } })),
    present: (token) => `${location.origin}/shared#${token}`,
  };
}

export async function revokeAllShares(userId: string, meeting: string): Promise<void> {
  const options = { ...forMeeting(userId, meeting), body: { revoke_shares: true } };
  await answer(api.PATCH("/api/v1/meetings/{meeting}", options), "owner_id");
  await queryClient.invalidateQueries({ queryKey: shares(userId, meeting).queryKey });
}

/** The meeting that a share link shows. It needs no login. `pass` stands for the link's password. */
export function sharedMeetingQuery(token: string, pass: string | null) {
  return queryOptions({
    queryKey: ["shared", token, pass],
    queryFn: () => answer(api.POST("/api/v1/shared", { body: { token, pass } }), "state"),
    refetchInterval: ({ state }) =>
      !hasCode(state.error, "not_found") &&
      (state.data?.state === "done" ? FINISHED_REFRESH_MS : REFRESH_MS),
    gcTime: 0,
  });
}

/** Gives the pass for a link, so that its password is sent only once. */
export async function unlock(token: string, password: string): Promise<string | null> {
  const request = answer(api.POST("/api/v1/shared", { body: { token, password } }), "state");
  const shared = await request.catch((error) => {
    const isWrong = hasCode(error, "wrong_password");
    throw isWrong ? new ApiError("wrong_link_password", error.status, error.field) : error;
  });
  return shared.pass;
}
