import type { QueryKey } from "@tanstack/react-query";
import { queryClient } from "../api/query-client.ts";

/** Some actions take minutes, such as downloading unsent audio. The page must not freeze for them. */
export const OWN_CHANGE_WAIT_MS = 1000;

/**
 * Fetches a query whose data has just changed on the server. A fetch that is under way may have set
 * out before the change, so one more follows it: one, however many changes came meanwhile.
 */
export async function refetchChanged(queryKey: QueryKey): Promise<void> {
  await ownChangesAnswered();
  const query = queryClient.getQueryCache().find({ queryKey });
  if (!query) return;
  // `fetch` joins the fetch that is under way, if any. A failure is kept in the query's state.
  if (query.state.fetchStatus !== "idle") await query.fetch().catch(() => {});
  await query.fetch().catch(() => {});
}

/**
 * The page also gets events about what it is saving itself, often before the save is answered. That
 * answer would then replace newer data: "regenerating", say, when the minutes are written already.
 */
async function ownChangesAnswered(): Promise<void> {
  if (queryClient.isMutating() === 0) return;
  await new Promise<void>((resolve) => {
    const timer = setTimeout(stopWaiting, OWN_CHANGE_WAIT_MS);
    const unsubscribe = queryClient.getMutationCache().subscribe(() => {
      if (queryClient.isMutating() === 0) stopWaiting();
    });

    function stopWaiting(): void {
      clearTimeout(timer);
      unsubscribe();
      resolve();
    }
  });
}
