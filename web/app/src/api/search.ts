import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { answer, api, as } from "./client.ts";

export const MAX_QUERY_LENGTH = 200;
export const MAX_HITS = 100;

export function searchQuery(userId: string, q: string) {
  return queryOptions({
    // Under "meetings", so that it is forgotten with them at a change of user.
    queryKey: ["meetings", "search", q],
    queryFn() {
      const options = { ...as(userId), params: { query: { q, limit: MAX_HITS } } };
      return answer(api.GET("/api/v1/search", options), "hits");
    },
    placeholderData: keepPreviousData,
  });
}
