import { audit, expect, test } from "../harness/index.ts";

test.use({ settings: { "sleep-after": "5s", "interrupt-after": "8s" } });

test("after a long sleep the microphone stays off until Resume", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(2500);

  tab.witness.oweUntil();
  await laptop.sleep(10_000);
  await tab.expectStopped(/asleep or locked for about \d+ sec/);
  await expect(tab.status).toHaveText("Interrupted");

  await tab.resume();
  await tab.hear(1000);
  await expect(tab.transcript).toContainText("Interrupted for");
  await tab.pause();
  await audit("Long sleep", server, [laptop]);
  const interruption = (await server.gaps()).find(({ cause }) => cause === "interrupted");
  expect(interruption?.durationMs).toBeGreaterThan(9750);
});
