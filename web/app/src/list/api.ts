import { infiniteQueryOptions } from "@tanstack/react-query";
import { answer, api, asUser } from "../api/client.ts";
import type { MeetingList } from "../api/types.ts";
import { forgetUnlisted, knownMeetings, LIST_KEY } from "../meeting/cache.ts";
import { savedMeetings, saveWorkspaceMeetings } from "../offline/saved-meetings.ts";

export function listQuery(userId: string, workspaceId: string) {
  return infiniteQueryOptions({
    queryKey: [...LIST_KEY, workspaceId],
    async queryFn({ pageParam: after }): Promise<MeetingList> {
      const options = {
        ...asUser(userId),
        params: { query: { after, workspace_id: workspaceId } },
      };
      const known = knownMeetings(userId).filter((one) => one.workspace_id === workspaceId);
      const page = await answer(api.GET("/api/v1/meetings", options), "meetings");
      if (after === undefined) {
        forgetUnlisted(userId, known, page);
        saveWorkspaceMeetings(userId, workspaceId, page.meetings);
      }
      return page;
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page: MeetingList) => page.next ?? undefined,
    initialData: () => {
      const meetings = savedMeetings(userId)?.filter((one) => one.workspace_id === workspaceId);
      if (!meetings?.length) return undefined;
      return { pages: [{ meetings, next: null }], pageParams: [undefined] };
    },
    initialDataUpdatedAt: 0,
  });
}
