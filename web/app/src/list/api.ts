import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { answer, api, asUser, forWorkspace } from "../api/client.ts";
import type { MeetingList } from "../api/types.ts";
import { forgetUnlisted, knownMeetings, LIST_KEY } from "../meeting/cache.ts";
import { savedMeetings, saveWorkspaceMeetings } from "../offline/saved-meetings.ts";
import type { Filter } from "./filter.ts";

/** For each page that is showing, since a refresh fetches them all. */
const REFRESH_MS = 5000;

const PAGING = {
  initialPageParam: undefined as string | undefined,
  getNextPageParam: (page: MeetingList) => page.next ?? undefined,
  refetchInterval: (query: { state: { data?: { pages: unknown[] } } }) =>
    REFRESH_MS * (query.state.data?.pages.length ?? 1),
};

export function listQuery(userId: string, workspaceId: string) {
  return infiniteQueryOptions({
    queryKey: [...LIST_KEY, workspaceId],
    async queryFn({ pageParam: after }): Promise<MeetingList> {
      const options = {
        ...asUser(userId),
        params: { query: { after, workspace_id: workspaceId } },
      };
      const known = knownMeetings(userId).filter((one) => one.workspace_id === workspaceId);
      const page = await answer(api.GET("/api/v1/meetings", options), "meetings");
      if (after === undefined) {
        forgetUnlisted(userId, known, page);
        saveWorkspaceMeetings(userId, workspaceId, page.meetings);
      }
      return page;
    },
    ...PAGING,
    initialData: () => {
      const meetings = savedMeetings(userId)?.filter((one) => one.workspace_id === workspaceId);
      if (!meetings?.length) return undefined;
      return { pages: [{ meetings, next: null }], pageParams: [undefined] };
    },
    initialDataUpdatedAt: 0,
  });
}

/** Unlike the whole list, this says nothing of the meetings that it lacks, and is not saved. */
export function filteredQuery(userId: string, workspaceId: string, filter: Filter) {
  return infiniteQueryOptions({
    queryKey: [...LIST_KEY, workspaceId, filter],
    queryFn({ pageParam: after }): Promise<MeetingList> {
      const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
      const query = { after, workspace_id: workspaceId, time_zone, ...filter };
      return answer(
        api.GET("/api/v1/meetings", { ...asUser(userId), params: { query } }),
        "meetings",
      );
    },
    ...PAGING,
  });
}

/** The tags and people that a workspace's meetings have. */
export function filtersQuery(userId: string, workspaceId: string) {
  const path = "/api/v1/workspaces/{workspace}/filters";
  return queryOptions({
    queryKey: ["meetings", "filters", workspaceId],
    queryFn: () => answer(api.GET(path, forWorkspace(userId, workspaceId)), "tags"),
  });
}
