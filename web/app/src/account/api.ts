/** A person's own name, password and logins, and the identity provider. */

import { queryOptions } from "@tanstack/react-query";
import { answer, api, asUser } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { Scope } from "../api/types.ts";
import type { Keys } from "../keys/keys.ts";
import { refreshWorkspaces } from "../workspace/api.ts";

/** An empty name clears it. */
export async function setDisplayName(userId: string, name: string): Promise<void> {
  const options = { ...asUser(userId), body: { name: name.trim() } };
  await answer(api.PATCH("/api/v1/me", options), "workspaces");
  await refreshWorkspaces(userId);
}

export function loginsQuery(userId: string) {
  return queryOptions({
    queryKey: ["account", userId, "logins"],
    queryFn: () => answer(api.GET("/api/v1/me/logins", asUser(userId)), "logins"),
  });
}

export async function endLogin(userId: string, id: string): Promise<void> {
  await answer(
    api.DELETE("/api/v1/me/logins/{id}", { ...asUser(userId), params: { path: { id } } }),
  );
  await queryClient.invalidateQueries(loginsQuery(userId));
}

/** This ends the person's other logins. */
export async function changePassword(
  userId: string,
  current: string,
  next: string,
  revokeTokens: boolean,
): Promise<void> {
  const body = { current_password: current, new_password: next, revoke_tokens: revokeTokens };
  await answer(api.PUT("/api/v1/me/password", { ...asUser(userId), body }));
  await queryClient.invalidateQueries({ queryKey: ["account", userId] });
}

export function tokens(userId: string, scope: Scope = "read"): Keys {
  const [path, options] = ["/api/v1/me/tokens", asUser(userId)] as const;
  return {
    kind: "tokens",
    queryKey: ["account", userId, "tokens"],
    list: () => answer(api.GET(path, options), "keys"),
    create: (name) => answer(api.POST(path, { ...options, body: { name, scope } }), "token"),
    revoke: (id) => answer(api.DELETE(`${path}/{id}`, { ...options, params: { path: { id } } })),
    present: (token) => token,
  };
}
