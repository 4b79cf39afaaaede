import { type InfiniteData, infiniteQueryOptions } from "@tanstack/react-query";
import { answer, api, asUser } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { ActionItem, ActionList } from "../api/types.ts";
import { keyOf } from "./rows.ts";

const LISTS = { queryKey: ["meetings", "actions"] };

/** What is left out does not narrow the list. */
export interface ActionFilter {
  owner?: "me";
  done?: boolean;
  workspace_id?: string;
}

export function actionsQuery(userId: string, filter: ActionFilter) {
  return infiniteQueryOptions({
    queryKey: [...LISTS.queryKey, filter],
    queryFn({ pageParam: after }): Promise<ActionList> {
      const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
      const options = { ...asUser(userId), params: { query: { ...filter, time_zone, after } } };
      return answer(api.GET("/api/v1/actions", options), "actions");
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page: ActionList) => page.next ?? undefined,
    // An old copy could show a meeting that has since been deleted.
    gcTime: 0,
  });
}

/** Saves whether it is done. The server refuses if its minutes have changed since it was listed. */
export async function saveTick(userId: string, ticked: ActionItem): Promise<void> {
  const { meeting_id: meeting, index, revision, done = false } = ticked;
  const options = { ...asUser(userId), params: { path: { meeting, index } } };
  const path = "/api/v1/meetings/{meeting}/minutes/actions/{index}";
  try {
    await answer(api.PUT(path, { ...options, body: { revision, done } }), "summary");
    // A poll that set out earlier would bring the old box back.
    await queryClient.cancelQueries(LISTS);
    const put = (one: ActionItem): ActionItem => (keyOf(one) === keyOf(ticked) ? ticked : one);
    queryClient.setQueriesData<InfiniteData<ActionList>>(
      LISTS,
      (list) =>
        list && { ...list, pages: list.pages.map((p) => ({ ...p, actions: p.actions.map(put) })) },
    );
  } finally {
    void queryClient.invalidateQueries(LISTS);
  }
}
