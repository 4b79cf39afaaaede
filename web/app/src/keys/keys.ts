/** Invitations, share links and API tokens: secrets that are shown once, listed and revoked. */

import { answer, api, as } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { IssuedKey, KeyList } from "../api/types.ts";
import { about } from "../meeting/api.ts";
import { asOwner, within } from "../workspace/api.ts";

export interface Keys {
  readonly kind: "invitations" | "shares" | "tokens";
  readonly queryKey: readonly string[];
  list(): Promise<KeyList>;
  create(name: string): Promise<IssuedKey>;
  revoke(id: string): Promise<unknown>;
  /** What to hand over: a link, or the token itself. */
  present(token: string): string;
}

export function invitations(userId: string, workspace: string): Keys {
  const [path, options] = [
    "/api/v1/workspaces/{workspace}/invitations",
    within(userId, workspace),
  ] as const;
  return {
    kind: "invitations",
    queryKey: ["workspaces", userId, workspace, "invitations"],
    list: () => answer(api.GET(path, options), "keys"),
    create: (name) => asOwner(answer(api.POST(path, { ...options, body: { name } }), "token")),
    revoke(id) {
      const params = { path: { workspace, id } };
      return asOwner(answer(api.DELETE(`${path}/{id}`, { ...options, params })));
    },
    present: (token) => `${location.origin}/join#${token}`,
  };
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

export function tokens(userId: string): Keys {
  const [path, options] = ["/api/v1/me/tokens", as(userId)] as const;
  return {
    kind: "tokens",
    queryKey: ["account", userId, "tokens"],
    list: () => answer(api.GET(path, options), "keys"),
    create: (name) => answer(api.POST(path, { ...options, body: { name } }), "token"),
    revoke: (id) => answer(api.DELETE(`${path}/{id}`, { ...options, params: { path: { id } } })),
    present: (token) => token,
  };
}
