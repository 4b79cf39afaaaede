import { queryOptions } from "@tanstack/react-query";
import { save } from "../offline/storage.ts";
import { answer, api, as } from "./client.ts";
import { queryClient } from "./query-client.ts";
import { userQuery } from "./session.ts";
import type { WorkspaceChange, WorkspaceSettings } from "./types.ts";

export const MAX_NAME_LENGTH = 200;
export const MAX_KEEP_DAYS = 3650;

export function workspaceQuery(userId: string, workspace: string) {
  return queryOptions({
    queryKey: ["workspaces", userId, workspace],
    queryFn(): Promise<WorkspaceSettings> {
      const options = { ...as(userId), params: { path: { workspace } } };
      return answer(api.GET("/api/v1/workspaces/{workspace}", options), "template");
    },
    // Forms start from this, so it must not be an old copy.
    gcTime: 0,
  });
}

export async function changeWorkspace(
  userId: string,
  workspace: string,
  body: WorkspaceChange,
): Promise<void> {
  const options = { ...as(userId), params: { path: { workspace } }, body };
  const changed = await answer(api.PATCH("/api/v1/workspaces/{workspace}", options), "template");
  queryClient.setQueryData(workspaceQuery(userId, workspace).queryKey, changed);

  const user = queryClient.getQueryData(userQuery.queryKey);
  if (user?.id !== userId) return;
  const { name } = changed;
  const workspaces = user.workspaces.map((old) => (old.id === workspace ? { ...old, name } : old));
  save("user", { ...user, workspaces });
  queryClient.setQueryData(userQuery.queryKey, { ...user, workspaces });
}
