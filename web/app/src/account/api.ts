/** A person's own password and logins, and the identity provider. */

import { queryOptions } from "@tanstack/react-query";
import { ApiError, answer, api, as, hasCode } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { BeginSignIn } from "../api/types.ts";
import { refreshWorkspaces } from "../workspace/api.ts";

export function loginsQuery(userId: string) {
  return queryOptions({
    queryKey: ["account", userId, "logins"],
    queryFn: () => answer(api.GET("/api/v1/me/logins", as(userId)), "logins"),
  });
}

export async function endLogin(userId: string, id: string): Promise<void> {
  await answer(api.DELETE("/api/v1/me/logins/{id}", { ...as(userId), params: { path: { id } } }));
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
  await answer(api.PUT("/api/v1/me/password", { ...as(userId), body }));
  await queryClient.invalidateQueries({ queryKey: ["account", userId] });
}

export async function disconnectProvider(userId: string, password: string): Promise<void> {
  await answer(api.POST("/api/v1/me/provider/disconnect", { ...as(userId), body: { password } }));
  await refreshWorkspaces(userId);
}

/** Leaves the app for the identity provider. */
export async function beginSignIn(body: BeginSignIn): Promise<void> {
  const { url } = await answer(api.POST("/api/v1/oidc/begin", { body }), "url").catch((error) => {
    throw hasCode(error, "unreachable") ? error : new ApiError("provider_unavailable");
  });
  location.assign(url);
}
