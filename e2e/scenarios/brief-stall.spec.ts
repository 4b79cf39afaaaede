import { audit, expect, test } from "../harness/index.ts";

test("a stall of a few seconds is a marked hole in the capture", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(1500);
  const stalledMs = await laptop.sleep(2500);
  await tab.hear(1500);

  await expect(tab.transcript).toContainText("Not recorded for");
  await tab.expectCalm();
  await tab.pause();
  await audit("Brief stall", server, [laptop]);
  expect((await server.meeting()).captures).toHaveLength(1);
  expect((await server.timeline()).totals.unrecorded_ms).toBeGreaterThan(stalledMs - 250);
});
