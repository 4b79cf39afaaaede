import { audit, expect, type Fault, offline, test } from "../harness/index.ts";

const BLOCK = `IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); };`;
const CLOSE_ON_REQUEST = `{
  const { transaction } = IDBDatabase.prototype;
  const channel = new BroadcastChannel("close");
  IDBDatabase.prototype.transaction = function (...args) {
    channel.onmessage = () => channel.postMessage(this.close());
    return transaction.apply(this, args);
  };
}`;

/** The store is opened in the worker, which a page's scripts cannot reach. */
const WORKER = /\/assets\/worker-/;
const prepend =
  (script: string): Fault =>
  async (call, forward) => {
    const answer = await forward(call);
    return { ...answer, body: script + answer.body };
  };

test("with IndexedDB blocked, the outbox goes on in memory", async ({ server, laptop }) => {
  laptop.network.fail(prepend(BLOCK), WORKER);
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

test("a store whose connection is lost is opened again", async ({ server, laptop }) => {
  laptop.network.fail(prepend(CLOSE_ON_REQUEST), WORKER);
  const tab = await laptop.open();
  await tab.cached();
  await tab.start();
  await tab.hear(1000);

  await tab.page.evaluate(`new Promise((closed) => {
    const channel = new BroadcastChannel("close");
    channel.onmessage = () => closed();
    channel.postMessage(null);
  })`);
  laptop.network.fail(offline);
  await expect.poll(async () => (await laptop.outbox()).length).toBeGreaterThan(4);
  laptop.network.heal();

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
