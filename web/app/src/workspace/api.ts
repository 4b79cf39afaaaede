import { queryOptions } from "@tanstack/react-query";
import {
  ApiError,
  answer,
  api,
  asUser,
  forWorkspace,
  hasCode,
  loginNeeded,
} from "../api/client.ts";
import { queryClient, refetchOnClash } from "../api/query-client.ts";
import type { WorkspaceChange, WorkspaceSettings } from "../api/types.ts";
import { rememberUser, userQuery } from "../session/api.ts";

export function workspaceQuery(userId: string, workspace: string) {
  return queryOptions({
    queryKey: ["workspaces", userId, workspace],
    queryFn(): Promise<WorkspaceSettings> {
      const request = api.GET("/api/v1/workspaces/{workspace}", forWorkspace(userId, workspace));
      return answer(request, "template").catch((error) => {
        if (hasCode(error, "not_found")) recheckWorkspaces(userId);
        throw error;
      });
    },
    // Forms start from this, so it must not be an old copy.
    gcTime: 0,
  });
}

export async function createWorkspace(userId: string, id: string, name: string): Promise<void> {
  const options = { ...forWorkspace(userId, id), body: { name } };
  await answer(api.PUT("/api/v1/workspaces/{workspace}", options), "template");
  await refreshWorkspaces(userId);
}

export async function changeWorkspace(
  userId: string,
  workspace: string,
  body: WorkspaceChange,
): Promise<void> {
  const request = api.PATCH("/api/v1/workspaces/{workspace}", {
    ...forWorkspace(userId, workspace),
    body,
  });
  const { queryKey } = workspaceQuery(userId, workspace);
  const changed = await refetchOnClash(queryKey, withWorkspaceErrors(answer(request, "template")));
  // A poll that set out earlier would bring the old settings back.
  await queryClient.cancelQueries({ queryKey, exact: true });
  queryClient.setQueryData(queryKey, changed);
  await refreshWorkspaces(userId);
}

export async function deleteWorkspace(userId: string, workspace: string): Promise<void> {
  const request = api.DELETE("/api/v1/workspaces/{workspace}", forWorkspace(userId, workspace));
  await withWorkspaceErrors(answer(request));
  await refreshWorkspaces(userId);
}

/** Unlike a refetch of `userQuery`, this never swaps the user for one that another tab logged in. */
export async function refreshWorkspaces(userId: string): Promise<WorkspaceSettings[]> {
  const user = await answer(api.GET("/api/v1/me", asUser(userId)), "workspaces");
  if (queryClient.getQueryData(userQuery.queryKey)?.id === userId && !loginNeeded.get()) {
    rememberUser(user);
    queryClient.setQueryData(userQuery.queryKey, user);
  }
  return user.workspaces;
}

/** For a refusal that may mean that the user was removed from a workspace. */
export function recheckWorkspaces(userId: string): void {
  refreshWorkspaces(userId).catch(() => {});
}

/** Gives two refusals the wording for a workspace. Their usual wording is about a meeting. */
export function withWorkspaceErrors<T>(request: Promise<T>): Promise<T> {
  return request.catch((error) => {
    if (hasCode(error, "forbidden")) throw new ApiError("owners_only");
    throw hasCode(error, "not_found") ? new ApiError("not_a_member") : error;
  });
}
