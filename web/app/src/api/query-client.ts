import { type Query, QueryCache, QueryClient, type QueryKey } from "@tanstack/react-query";
import { hasCode } from "./client.ts";

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    // A failed query keeps its last data, which is right only while the server is out of reach.
    onError(error, query) {
      if (hasCode(error, "not_found") || hasCode(error, "forbidden")) dropData(query);
    },
  }),
  defaultOptions: {
    // A server on this machine answers even when the browser says that it is offline.
    // Queries that matter poll, so a failure shows at once and heals by itself.
    queries: { networkMode: "always", refetchOnReconnect: true, retry: false },
    mutations: { networkMode: "always" },
  },
});

/**
 * Empties a query. Unlike removing the query, this also updates a page that is showing its data.
 */
export function dropData<Failure>(query: Query<unknown, Failure, unknown>): void {
  const status = query.state.error ? "error" : "pending";
  query.setState({ data: undefined, dataUpdatedAt: 0, status });
}

/** Awaits a save. If somebody else changed the value first, fetches theirs for the page to show. */
export async function refetchOnClash<T>(queryKey: QueryKey, save: Promise<T>): Promise<T> {
  try {
    return await save;
  } catch (error) {
    if (hasCode(error, "changed_meanwhile")) await queryClient.invalidateQueries({ queryKey });
    throw error;
  }
}
