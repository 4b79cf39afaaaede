import { audit, expect, offline, test } from "../harness/index.ts";

const BLOCK = `IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); };`;

test("with IndexedDB blocked, the outbox goes on in memory", async ({ server, laptop }) => {
  // The store is opened in the worker, which a page's scripts cannot reach.
  laptop.network.fail(async (call, forward) => {
    const answer = await forward(call);
    return { ...answer, body: BLOCK + answer.body };
  }, /\/assets\/worker-/);
  const tab = await laptop.open();
  await tab.cached();
  await tab.start();
  await expect(tab.alert("Protection is reduced")).toContainText("keep this page open");

  laptop.network.fail(offline);
  await expect.poll(() => tab.waitingSeconds()).toBeGreaterThanOrEqual(3);
  expect(await laptop.outbox()).toHaveLength(0);
  laptop.network.heal();

  await tab.pause();
  await expect.poll(() => server.meeting()).toMatchObject({ state: "paused" });
  await expect
    .poll(async () => (await server.gaps()).map(({ cause }) => cause))
    .not.toContain("not_uploaded");
  await audit("No IndexedDB", server, [laptop]);
});

test("a store that is wiped mid-meeting is opened again", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(1500);

  const session = await laptop.context.newCDPSession(tab.page);
  const { origin } = laptop.network;
  await session.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
  await tab.hear(2000);

  await tab.expectCalm();
  await tab.pause();
  await audit("IndexedDB connection lost", server, [laptop]);
});

test("with the quota full, uploads go on, and protection comes back", async ({
  server,
  laptop,
}) => {
  const tab = await laptop.open();
  const session = await laptop.context.newCDPSession(tab.page);
  const { origin } = laptop.network;
  await tab.cached();
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await tab.start();
  await expect(tab.alert("Protection is reduced")).toBeVisible();
  await expect.poll(() => tab.safeSeconds()).toBeGreaterThanOrEqual(3);

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await tab.expectCalm();
  await tab.pause();
  await audit("Storage quota full", server, [laptop]);
});
