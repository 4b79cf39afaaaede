import { useQuery } from "@tanstack/react-query";
import type { Asking } from "../api/types.ts";
import { passagesQuery } from "../ask/api.ts";
import { useSession } from "../session/context.tsx";
import type { Search } from "./address.ts";
import { MAX_QUERY_LENGTH, searchQuery } from "./api.ts";

/** Keeps steady typing within the server's limit on questions. */
const QUESTION_PAUSE_MS = 400;
const RETRY_MS = 5000;
const REFRESH_MS = 30_000;

/** The rows that have the very words, and the passages that bear on them. */
export function useFindings(workspaceId: string, search: Search) {
  const { user } = useSession();
  const { q, kind, answer } = search;
  const filters = {
    workspace_id: workspaceId,
    speaker: search.speaker || undefined,
    from: search.from || undefined,
    to: search.to || undefined,
  };
  const hasExact = !kind && q.length <= MAX_QUERY_LENGTH;
  const exact = useQuery({
    ...searchQuery(user.id, { q, ...filters }),
    enabled: hasExact,
    refetchInterval: ({ state }) => (state.status === "error" ? RETRY_MS : REFRESH_MS),
  });
  const asking: Asking = { question: q, kind: kind || undefined, ...filters };
  const asked = useQuery({
    ...passagesQuery(user.id, asking, answer ? 0 : QUESTION_PAUSE_MS),
    refetchInterval: ({ state }) =>
      state.status === "error" || state.data?.indexing ? RETRY_MS : REFRESH_MS,
  });
  return {
    asking,
    exact: hasExact ? exact.data : undefined,
    asked: asked.data,
    /** The passages are not yet those of this search. */
    isAsking: asked.isPending || asked.isPlaceholderData,
    isSearching: hasExact && exact.isPending,
    error: asked.error ?? (hasExact ? exact.error : null),
    retry: () => Promise.all([asked.refetch(), hasExact && exact.refetch()]),
  };
}
