/** Who is in a workspace, how they get in, and what its owners look after. */

import { queryOptions } from "@tanstack/react-query";
import { answer, api, as } from "../api/client.ts";
import { queryClient, refetchOnClash } from "../api/query-client.ts";
import type { Me, Role } from "../api/types.ts";
import type { Credentials } from "../session/api.ts";
import { asOwner, refreshWorkspaces, within } from "../workspace/api.ts";

export function membersQuery(userId: string, workspace: string) {
  return queryOptions({
    queryKey: ["workspaces", userId, workspace, "members"],
    queryFn: () =>
      answer(
        api.GET("/api/v1/workspaces/{workspace}/members", within(userId, workspace)),
        "members",
      ),
  });
}

/** With no role, the member is removed. */
export async function setRole(
  userId: string,
  workspace: string,
  user: string,
  role: Role | null,
): Promise<void> {
  const path = "/api/v1/workspaces/{workspace}/members/{user}";
  const options = { ...as(userId), params: { path: { workspace, user } } };
  const request = role
    ? api.PATCH(path, { ...options, body: { role } })
    : api.DELETE(path, options);
  await asOwner(answer(request));
  if (user === userId) await refreshWorkspaces(userId);
  if (user === userId && !role) return;
  await queryClient.invalidateQueries({ queryKey: ["workspaces", userId, workspace] });
}

export function invitationQuery(token: string) {
  return queryOptions({
    queryKey: ["invitation", token],
    queryFn: () =>
      answer(api.POST("/api/v1/invitations/preview", { body: { token } }), "workspace_name"),
    gcTime: 0,
  });
}

/** Resolves with the workspace's id. */
export async function acceptInvitation(userId: string, token: string): Promise<string> {
  const request = api.POST("/api/v1/invitations/accept", { ...as(userId), body: { token } });
  const { id } = await answer(request, "role");
  await refreshWorkspaces(userId);
  return id;
}

export function signUp(body: Credentials & { token: string }): Promise<Me> {
  return answer(api.POST("/api/v1/invitations/sign-up", { body }), "workspaces");
}

export function webhookQuery(userId: string, workspace: string) {
  return queryOptions({
    queryKey: ["workspaces", userId, workspace, "webhook"],
    queryFn() {
      const request = api.GET("/api/v1/workspaces/{workspace}/webhook", within(userId, workspace));
      return answer(request, "allowed_origins");
    },
    // A form starts from this, so it must not be an old copy.
    gcTime: 0,
  });
}

/** An empty address is none. Fails with `changed_meanwhile` unless it is still `base`. */
export async function setWebhook(
  userId: string,
  workspace: string,
  url: string,
  base: string,
): Promise<void> {
  const options = { ...within(userId, workspace), body: { url: url || null, base_url: base } };
  const request = api.PUT("/api/v1/workspaces/{workspace}/webhook", options);
  const { queryKey } = webhookQuery(userId, workspace);
  const settings = await refetchOnClash(queryKey, asOwner(answer(request, "allowed_origins")));
  queryClient.setQueryData(queryKey, settings);
}

export function jobsQuery(userId: string, workspace: string) {
  return queryOptions({
    queryKey: ["workspaces", userId, workspace, "jobs"],
    queryFn: () =>
      answer(api.GET("/api/v1/workspaces/{workspace}/jobs", within(userId, workspace)), "late"),
    // It names meetings that may since have been deleted or hidden.
    gcTime: 0,
  });
}
