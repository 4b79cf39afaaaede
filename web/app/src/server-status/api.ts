import { queryOptions } from "@tanstack/react-query";
import { answer, api } from "../api/client.ts";

/** The pace while somebody waits for a model. */
export const WAITING_POLL_MS = 3000;

export const statusQuery = queryOptions({
  queryKey: ["status"],
  queryFn: () => answer(api.GET("/api/v1/status"), "speech"),
  refetchInterval: (query) =>
    query.state.data?.speech.state === "ready" ? 30_000 : WAITING_POLL_MS,
});
