import { audit, expect, offline, test } from "../harness/index.ts";

test("a short outage needs no click, and the capture goes on", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await expect.poll(() => tab.safeSeconds()).toBeGreaterThan(0);

  laptop.network.fail(offline);
  await expect.poll(() => server.meeting()).toMatchObject({ state: "recording", lease: null });
  await expect(tab.alert("not being saved")).toContainText(/can’t be reached.*Recording continues/);
  await expect.poll(() => tab.waitingSeconds()).toBeGreaterThanOrEqual(5);
  const safeSeconds = await tab.safeSeconds();
  expect(safeSeconds * 1000).toBeLessThanOrEqual((await server.meeting()).duration_ms);
  laptop.network.heal();

  await tab.expectCalm();
  await expect.poll(() => tab.safeSeconds()).toBeGreaterThanOrEqual(safeSeconds + 5);
  await expect.poll(async () => (await server.meeting()).lease).not.toBeNull();
  await tab.pause();
  await audit("Offline past the lease", server, [laptop]);
  expect((await server.meeting()).captures).toHaveLength(1);
});
