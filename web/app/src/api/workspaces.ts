import { queryOptions } from "@tanstack/react-query";
import { keepMeetingsOf } from "../offline/saved-meetings.ts";
import { save } from "../offline/storage.ts";
import { ApiError, answer, api, as, hasCode } from "./client.ts";
import { queryClient } from "./query-client.ts";
import { userQuery } from "./session.ts";
import type { WorkspaceChange, WorkspaceSettings } from "./types.ts";

export const MAX_NAME_LENGTH = 200;
export const MAX_KEEP_DAYS = 3650;

export function workspaceQuery(userId: string, workspace: string) {
  return queryOptions({
    queryKey: ["workspaces", userId, workspace],
    queryFn: (): Promise<WorkspaceSettings> =>
      answer(api.GET("/api/v1/workspaces/{workspace}", within(userId, workspace)), "template"),
    // Forms start from this, so it must not be an old copy.
    gcTime: 0,
  });
}

export async function createWorkspace(userId: string, id: string, name: string): Promise<void> {
  const options = { ...within(userId, id), body: { name } };
  await answer(api.PUT("/api/v1/workspaces/{workspace}", options), "template");
  await refreshWorkspaces(userId);
}

export async function changeWorkspace(
  userId: string,
  workspace: string,
  body: WorkspaceChange,
): Promise<void> {
  const request = api.PATCH("/api/v1/workspaces/{workspace}", {
    ...within(userId, workspace),
    body,
  });
  const changed = await asOwner(answer(request, "template"));
  queryClient.setQueryData(workspaceQuery(userId, workspace).queryKey, changed);
  await refreshWorkspaces(userId);
}

/** Unlike a refetch of `userQuery`, this never swaps the user for one that another tab logged in. */
export async function refreshWorkspaces(userId: string): Promise<WorkspaceSettings[]> {
  const user = await answer(api.GET("/api/v1/me", as(userId)), "workspaces");
  if (queryClient.getQueryData(userQuery.queryKey)?.id === userId) {
    save("user", user);
    keepMeetingsOf(user);
    queryClient.setQueryData(userQuery.queryKey, user);
  }
  return user.workspaces;
}

export function within(userId: string, workspace: string) {
  return { ...as(userId), params: { path: { workspace } } };
}

/** The usual words for these two refusals are about a meeting. */
export function asOwner<T>(request: Promise<T>): Promise<T> {
  return request.catch((error) => {
    if (hasCode(error, "forbidden")) throw new ApiError("owners_only");
    throw hasCode(error, "not_found") ? new ApiError("not_a_member") : error;
  });
}
