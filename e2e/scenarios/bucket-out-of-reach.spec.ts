import { audit, expect, Network, offline, SETTINGS, test } from "../harness/index.ts";

const CHUNK_BYTES = 32_000;

test.use({ clustered: true });

test("when the bucket goes out of reach, audio goes through the server", async ({
  server,
  cluster,
  laptop,
}) => {
  const toBucket = await Network.to({ url: cluster?.url ?? "" });
  await server.kill();
  // A request times out after half a lease, and a slow bucket would then count as out of reach.
  await server.start({
    ...SETTINGS,
    "capture-lease": "60s",
    "store-public-endpoint": toBucket.origin,
  });

  const tab = await laptop.open();
  await tab.start();
  await expect.poll(() => tab.safeSeconds()).toBeGreaterThanOrEqual(2);
  expect(toBucket.largest.request).toBe(CHUNK_BYTES);
  expect(laptop.network.largest.request).toBeLessThan(1000);

  toBucket.fail(offline);
  const safeSeconds = await tab.safeSeconds();
  await expect.poll(() => tab.safeSeconds()).toBeGreaterThanOrEqual(safeSeconds + 3);
  expect(toBucket.struck).not.toEqual([]);
  expect(laptop.network.largest.request).toBe(CHUNK_BYTES);

  await tab.expectCalm();
  await tab.pause();
  await audit("Bucket out of reach", server, [laptop]);
  toBucket.close();
});
