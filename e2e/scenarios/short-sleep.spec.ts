import { audit, expect, test } from "../harness/index.ts";

test.use({ settings: { "sleep-after": "5s" } });

test("after a short sleep it goes on, and says what it missed", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(1500);
  const sleptMs = await laptop.sleep(7000);
  await tab.hear(1500);

  await expect(tab.alert(/asleep or locked for about \d+ sec/)).toContainText("was not recorded");
  await expect(tab.transcript).toContainText("the device was asleep or locked");
  await expect(tab.status).toHaveText("Recording");
  await tab.pause();
  await audit("Short sleep", server, [laptop]);

  // What is said after waking sits at its real time.
  const [before, after] = await server.meeting().then(({ captures }) => captures);
  expect(after?.start_ms).toBeGreaterThan(sleptMs + 1500);
  expect(after?.start_ms).toBeLessThanOrEqual(before?.duration_ms ?? 0);
  const longest = (await server.gaps()).sort((a, b) => b.durationMs - a.durationMs)[0];
  expect(longest?.cause).toBe("sleep");
  expect(longest?.durationMs).toBeGreaterThan(sleptMs - 250);
  expect(longest?.durationMs).toBeLessThan(sleptMs + 2000);
});
