import { queryOptions } from "@tanstack/react-query";
import { answer, api, forMeeting, forWorkspace } from "../api/client.ts";
import { queryClient, refetchOnClash } from "../api/query-client.ts";
import type { WebhookFormat } from "../api/types.ts";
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
  { url, format }: { url: string; format: WebhookFormat },
  base: string,
): Promise<void> {
  const options = {
    ...forWorkspace(userId, workspace),
    body: { url: url || null, format, base_url: base },
  };
  const request = api.PUT("/api/v1/workspaces/{workspace}/webhook", options);
  const { queryKey } = webhookQuery(userId, workspace);
  const settings = await refetchOnClash(
    queryKey,
    withWorkspaceErrors(answer(request, "allowed_origins")),
  );
  queryClient.setQueryData(queryKey, settings);
}

/** Gives the reason why the message did not arrive, or null. */
export async function testWebhook(userId: string, workspace: string): Promise<string | null> {
  const path = "/api/v1/workspaces/{workspace}/webhook/test";
  const request = answer(api.POST(path, forWorkspace(userId, workspace)), "failure");
  const { failure } = await withWorkspaceErrors(request);
  await queryClient.invalidateQueries({ queryKey: webhookQuery(userId, workspace).queryKey });
  return failure;
}

const CHAT = "/api/v1/meetings/{meeting}/chat";

export function chatQuery(userId: string, meeting: string) {
  return queryOptions({
    queryKey: ["meetings", meeting, "chat"],
    queryFn: () => answer(api.GET(CHAT, forMeeting(userId, meeting)), "connected"),
  });
}

/** Gives the reason why the minutes did not arrive, or null. */
export async function postToChat(userId: string, meeting: string): Promise<string | null> {
  return (await answer(api.POST(CHAT, forMeeting(userId, meeting)), "failure")).failure;
}
