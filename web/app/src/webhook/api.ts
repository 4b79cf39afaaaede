import { queryOptions } from "@tanstack/react-query";
import { answer, api, forWorkspace } from "../api/client.ts";
import { queryClient, refetchOnClash } from "../api/query-client.ts";
import { withWorkspaceErrors } from "../workspace/api.ts";

export function webhookQuery(userId: string, workspace: string) {
  return queryOptions({
    queryKey: ["workspaces", userId, workspace, "webhook"],
    queryFn() {
      const request = api.GET(
        "/api/v1/workspaces/{workspace}/webhook",
        forWorkspace(userId, workspace),
      );
      return answer(request, "allowed_origins");
    },
    // A form starts from this, so it must not be an old copy.
    gcTime: 0,
  });
}

/** An empty address is none. Fails with `changed_meanwhile` unless it is still `base`. */
export async function setWebhook(
  userId: string,
  workspace: string,
  url: string,
  base: string,
): Promise<void> {
  const options = {
    ...forWorkspace(userId, workspace),
    body: { url: url || null, base_url: base },
  };
  const request = api.PUT("/api/v1/workspaces/{workspace}/webhook", options);
  const { queryKey } = webhookQuery(userId, workspace);
  const settings = await refetchOnClash(
    queryKey,
    withWorkspaceErrors(answer(request, "allowed_origins")),
  );
  queryClient.setQueryData(queryKey, settings);
}
