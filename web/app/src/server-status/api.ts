import { queryOptions } from "@tanstack/react-query";
import { answer, api } from "../api/client.ts";

export const statusQuery = queryOptions({
  queryKey: ["status"],
  queryFn: () => answer(api.GET("/api/v1/status"), "speech"),
  refetchInterval: (query) => (query.state.data?.speech.state === "ready" ? 30_000 : 3000),
});
