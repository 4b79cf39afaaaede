import { notifyManager, queryOptions } from "@tanstack/react-query";
import { answer, api, asUser } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { Timeline } from "./timeline.ts";
import { applyChanges } from "./timeline.ts";

/** Each fetch asks only for what changed since the last. */
export function timelineQuery(userId: string, id: string) {
  return queryOptions({
    queryKey: ["meetings", id, "timeline"],
    async queryFn({ queryKey }): Promise<Timeline> {
      const known = queryClient.getQueryData<Timeline>(queryKey);
      const params = { path: { meeting: id }, query: { after: known?.cursor } };
      const request = api.GET("/api/v1/meetings/{meeting}/changes", { ...asUser(userId), params });
      return applyChanges(known, await answer(request, "cursor"));
    },
    // `applyChanges` keeps identities already, without comparing thousands of rows.
    structuralSharing: false,
  });
}

/** Unlike an invalidation, this also works while the recorder's poll fills the cache. */
export async function fetchTimeline(userId: string, id: string): Promise<void> {
  const query = timelineQuery(userId, id);
  // An answer that set out earlier has the old text.
  await queryClient.cancelQueries({ queryKey: query.queryKey });
  await queryClient.prefetchQuery(query);
  // React gets the rows one task later. Wait for that, since the caller moves the focus to the row.
  await new Promise<void>((resolve) => notifyManager.schedule(resolve));
}
