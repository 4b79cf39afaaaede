import { randomUUID } from "node:crypto";
import { expect, type Tab, test } from "../harness/index.ts";
import { call, joinAsColleague } from "./support/team.ts";

async function expectOneTrueBanner(tab: Tab): Promise<void> {
  await tab.expectStopped("it was deleted, or you are no longer in its workspace");
  await expect(tab.link("Review unsent audio")).toBeVisible();
  await expect(tab.alarms).toHaveCount(1);
  await expect(tab.link("Open the meeting")).toBeHidden();
  await tab.link("Review unsent audio").click();
  await expect(tab.region("Unsent audio")).toContainText("The meeting is no longer available");
}

// So that there is always audio that has not gone up.
test.use({ settings: { "chunk-length": "30s" } });

test("a meeting that is deleted while it records gets one banner", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await server.captureOpened();
  await tab.hear(1000);
  await call(laptop, "DELETE", tab.path);
  await expectOneTrueBanner(tab);

  // Nobody can say any more who saw the original.
  await tab.button("Import as a new meeting").click();
  await expect.poll(() => server.meetings()).toMatchObject([{ private: true }]);
});

test("an owner who is removed while recording gets one banner", async ({
  server,
  laptop,
  request,
}) => {
  const { id: ownerId, workspaces } = await call(laptop, "GET", "/me");
  const members = `/workspaces/${workspaces[0].id}/members`;
  const colleague = await joinAsColleague(laptop, request);
  await call(laptop, "PATCH", `${members}/${colleague.id}`, { role: "owner" });
  await call(laptop, "PUT", `/workspaces/${randomUUID()}`, { name: "Other" });
  const tab = await laptop.open();
  await tab.start();
  await server.captureOpened();
  await tab.hear(1000);

  await expect(
    await request.delete(`${laptop.network.origin}/api/v1${members}/${ownerId}`),
  ).toBeOK();
  await expectOneTrueBanner(tab);
});
