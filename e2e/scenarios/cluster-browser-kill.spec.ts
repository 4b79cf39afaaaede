import { audit, expect, offline, test } from "../harness/index.ts";

/** Room for JSON and for a listing of the bucket. A chunk has 32,000. */
const NO_AUDIO_BYTES = 2000;

// A request times out after half a lease, and a chunk then goes through the server.
test.use({ clustered: true, settings: { "capture-lease": "60s" } });

test("with a bucket, a crash costs no more, and no audio passes the server", async ({
  server,
  cluster,
  laptop,
}) => {
  const before = await laptop.open();
  await before.start();
  await expect.poll(() => before.safeSeconds()).toBeGreaterThanOrEqual(2);
  // The crash finds a chunk in the bucket that the server has not confirmed, and more behind it.
  laptop.network.fail(offline, /\/complete$/);
  await before.hear(2500);
  await expect.poll(() => laptop.network.struck).not.toEqual([]);
  await laptop.crash(before);
  laptop.network.heal();

  const after = await laptop.open();
  await after.link("Weekly planning").click();
  await expect(after.status).toHaveText("Interrupted");
  await after.resume();
  await after.hear(1000);
  await after.pause();
  await laptop.settle();

  expect(laptop.network.largest.request).toBeLessThan(NO_AUDIO_BYTES);
  expect(cluster?.serverToBucket.largest.request).toBeLessThan(NO_AUDIO_BYTES);
  expect(cluster?.serverToBucket.largest.answer).toBeLessThan(NO_AUDIO_BYTES);
  expect(server.audioFiles().length).toBeGreaterThan(4);
  await audit("Browser kill, on PostgreSQL and MinIO", server, [laptop], { pageDied: true });
});
