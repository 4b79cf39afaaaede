/** Who is in a workspace, how they get in, and what its owners look after. */

import { queryOptions } from "@tanstack/react-query";
import { answer, api, asUser, forWorkspace } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { Role } from "../api/types.ts";
import { refreshWorkspaces, withWorkspaceErrors } from "../workspace/api.ts";

export function membersQuery(userId: string, workspace: string) {
  return queryOptions({
    queryKey: ["workspaces", userId, workspace, "members"],
    queryFn: () =>
      answer(
        api.GET("/api/v1/workspaces/{workspace}/members", forWorkspace(userId, workspace)),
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
  const options = { ...asUser(userId), params: { path: { workspace, user } } };
  const request = role
    ? api.PATCH(path, { ...options, body: { role } })
    : api.DELETE(path, options);
  await withWorkspaceErrors(answer(request));
  if (user === userId) await refreshWorkspaces(userId);
  if (user === userId && !role) return;
  await queryClient.invalidateQueries({ queryKey: ["workspaces", userId, workspace] });
}
