import { afterEach, expect, test } from "vitest";
import { actionsQuery } from "../action-items/api.ts";
import { queryClient } from "../api/query-client.ts";
import { answerQuery, passagesQuery } from "../ask/api.ts";
import { searchQuery } from "../search/api.ts";
import { forgetLostWorkspaces, forgetMeetings } from "./cache.ts";

afterEach(() => queryClient.clear());

test.each([
  ["meeting", () => forgetMeetings("user", ["meeting"])],
  [
    "workspace",
    () => forgetLostWorkspaces({ workspaces: [{ id: "team" }] }, { id: "user", workspaces: [] }),
  ],
])("no query quotes a lost %s", (_, lose) => {
  const asking = { question: "price", workspace_id: "team" };
  const found = { passages: [{ meeting_id: "meeting", title: "", text: "ninety" }] };
  for (const { queryKey } of [
    searchQuery("user", { q: "price", workspace_id: "team" }),
    passagesQuery("user", asking),
    answerQuery("user", asking, found),
    actionsQuery("user", {}),
  ]) {
    queryClient.setQueryData(queryKey, found);
  }
  const quoting = () =>
    queryClient
      .getQueryCache()
      .getAll()
      .filter(({ queryKey, state }) => JSON.stringify([queryKey, state]).includes("ninety"));
  expect(quoting()).toHaveLength(4);
  lose();
  expect(quoting()).toHaveLength(0);
});
