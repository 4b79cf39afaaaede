import { expect, offline, test } from "../harness/index.ts";
import type { Tab } from "../harness/tab.ts";
import { choose } from "./support/finished-meeting.ts";
import { confirm } from "./support/team.ts";

async function deleteMeeting(tab: Tab): Promise<void> {
  await expect(tab.page.getByText("Only on this device").first()).toBeVisible();
  await choose(tab, "Meeting actions", "Delete");
  await confirm(tab, "Delete meeting");
  await expect(tab.button("Start recording")).toBeVisible();
  await expect(tab.link("Weekly planning")).toBeHidden();
}

test("a meeting is deleted on the server, though the answer to its create was lost", async ({
  server,
  laptop,
}) => {
  const tab = await laptop.open();
  await expect(tab.button("Start recording")).toBeVisible();
  laptop.network.fail(async (call, forward) => {
    if (call.method === "GET") return null;
    const answer = await forward(call);
    return call.method === "PUT" ? null : answer;
  }, /\/api\/v1\/.*meetings/);
  await tab.start();
  await expect.poll(() => server.meetings()).toHaveLength(1);
  await deleteMeeting(tab);
  expect(await server.meetings()).toEqual([]);
});

test("a meeting that is only here is deleted with no network", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.cached();
  await expect(tab.button("Start recording")).toBeVisible();
  laptop.network.fail(offline);
  await tab.start();
  await deleteMeeting(tab);
  await expect.poll(() => laptop.outbox()).toEqual([]);
  expect(await server.meetings()).toEqual([]);
});
