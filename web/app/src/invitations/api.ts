import { queryOptions } from "@tanstack/react-query";
import { answer, api, asUser, forWorkspace } from "../api/client.ts";
import type { Me } from "../api/types.ts";
import type { Keys } from "../keys/keys.ts";
import type { NewAccount } from "../session/api.ts";
import { refreshWorkspaces, withWorkspaceErrors } from "../workspace/api.ts";

export function invitations(userId: string, workspace: string): Keys {
  const [path, options] = [
    "/api/v1/workspaces/{workspace}/invitations",
    forWorkspace(userId, workspace),
  ] as const;
  return {
    kind: "invitations",
    queryKey: ["workspaces", userId, workspace, "invitations"],
    list: () => answer(api.GET(path, options), "keys"),
    create: (name) =>
      withWorkspaceErrors(answer(api.POST(path, { ...options, body: { name } }), "token")),
    revoke(id) {
      const params = { path: { workspace, id } };
      return withWorkspaceErrors(answer(api.DELETE(`${path}/{id}`, { ...options, params })));
    },
    present: (token) => `${location.origin}/join#${token}`,
  };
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
  const request = api.POST("/api/v1/invitations/accept", { ...asUser(userId), body: { token } });
  const { id } = await answer(request, "role");
  await refreshWorkspaces(userId);
  return id;
}

export function signUp(body: NewAccount): Promise<Me> {
  return answer(api.POST("/api/v1/invitations/sign-up", { body }), "workspaces");
}
