/** Who is in a workspace, how they get in, and what its owners look after. */

import { queryOptions } from "@tanstack/react-query";
import { answer, api, asUser, forWorkspace } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { paths, Role } from "../api/types.ts";
import { LIST_KEY } from "../meeting/cache.ts";
import { refreshWorkspaces, withWorkspaceErrors } from "../workspace/api.ts";

const MEMBER = "/api/v1/workspaces/{workspace}/members/{user}";

/** What somebody who leaves wants done with their private meetings. */
export type Parting = paths[typeof MEMBER]["delete"]["parameters"]["query"];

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

export async function setRole(
  userId: string,
  workspace: string,
  user: string,
  role: Role,
): Promise<void> {
  const options = { ...asUser(userId), params: { path: { workspace, user } }, body: { role } };
  await withWorkspaceErrors(answer(api.PATCH(MEMBER, options)));
  if (user === userId) await refreshWorkspaces(userId);
  await queryClient.invalidateQueries({ queryKey: ["workspaces", userId, workspace] });
}

/** What removing this member would do. */
export function removalQuery(userId: string, workspace: string, user: string) {
  const options = { ...asUser(userId), params: { path: { workspace, user } } };
  return queryOptions({
    queryKey: ["workspaces", userId, "removal", workspace, user],
    queryFn: () =>
      withWorkspaceErrors(answer(api.GET(`${MEMBER}/removal`, options), "shared_meetings")),
    // A person decides by this, so it must not be an old copy.
    gcTime: 0,
  });
}

export async function removeMember(
  userId: string,
  workspace: string,
  user: string,
  query: Parting,
): Promise<void> {
  const options = { ...asUser(userId), params: { path: { workspace, user }, query } };
  await withWorkspaceErrors(answer(api.DELETE(MEMBER, options)));
  if (user === userId) await refreshWorkspaces(userId);
  else await queryClient.invalidateQueries({ queryKey: ["workspaces", userId, workspace] });
  void queryClient.invalidateQueries({ queryKey: LIST_KEY });
}

/** Those who have left private meetings behind. */
export function formerMembersQuery(userId: string, workspace: string) {
  const path = "/api/v1/workspaces/{workspace}/former-members";
  return queryOptions({
    queryKey: ["workspaces", userId, workspace, "former members"],
    queryFn: () => answer(api.GET(path, forWorkspace(userId, workspace)), "former_members"),
  });
}

export async function deleteLeftMeetings(
  userId: string,
  workspace: string,
  user: string,
): Promise<void> {
  const path = "/api/v1/workspaces/{workspace}/former-members/{user}/meetings";
  const request = api.DELETE(path, { ...asUser(userId), params: { path: { workspace, user } } });
  await withWorkspaceErrors(answer(request));
  await queryClient.invalidateQueries({ queryKey: formerMembersQuery(userId, workspace).queryKey });
}
