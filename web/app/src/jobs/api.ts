import { queryOptions } from "@tanstack/react-query";
import { answer, api, forWorkspace } from "../api/client.ts";

export function jobsQuery(userId: string, workspace: string) {
  return queryOptions({
    queryKey: ["workspaces", userId, workspace, "jobs"],
    queryFn: () =>
      answer(
        api.GET("/api/v1/workspaces/{workspace}/jobs", forWorkspace(userId, workspace)),
        "late",
      ),
    // It names meetings that may since have been deleted or hidden.
    gcTime: 0,
  });
}
