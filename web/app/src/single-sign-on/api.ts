import { ApiError, answer, api, asUser, hasCode } from "../api/client.ts";
import type { BeginSignIn } from "../api/types.ts";
import { refreshWorkspaces } from "../workspace/api.ts";

/** Leaves the app for the identity provider. */
export async function beginSignIn(body: BeginSignIn): Promise<void> {
  const { url } = await answer(api.POST("/api/v1/oidc/begin", { body }), "url").catch((error) => {
    throw hasCode(error, "unreachable") ? error : new ApiError("provider_unavailable");
  });
  location.assign(url);
}

export async function disconnectProvider(userId: string, password: string): Promise<void> {
  await answer(
    api.POST("/api/v1/me/provider/disconnect", { ...asUser(userId), body: { password } }),
  );
  await refreshWorkspaces(userId);
}
