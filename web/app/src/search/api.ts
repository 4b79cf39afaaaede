import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { answer, api, asUser } from "../api/client.ts";
import type { paths } from "../api/types.ts";

export const MAX_QUERY_LENGTH = 200;
const MAX_HITS = 100;

type Wanted = paths["/api/v1/search"]["get"]["parameters"]["query"];

export function searchQuery(userId: string, wanted: Wanted) {
  return queryOptions({
    // Under "meetings", so that it is forgotten with them at a change of user.
    queryKey: ["meetings", "search", wanted],
    queryFn() {
      const query = { ...wanted, limit: MAX_HITS };
      const options = { ...asUser(userId), params: { query } };
      return answer(api.GET("/api/v1/search", options), "hits");
    },
    // Hits quote meetings that may since have been deleted or hidden, so none are kept for Back.
    gcTime: 0,
    placeholderData: keepPreviousData,
  });
}
