import { audit, expect, test } from "../harness/index.ts";

const STALLS = 8;

test("sound that a starved device drops is warned of and marked", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(1000);
  // Each is too short to be a hole by itself.
  for (let stall = 0; stall < STALLS; stall += 1) {
    await laptop.sleep(500);
    await tab.hear(200);
  }

  await expect(tab.alert("This device is dropping sound")).toContainText("Close other apps");
  await expect(tab.page).toHaveTitle(/dropping sound/);
  await expect(tab.transcript).toContainText(/Not recorded for .*: the device was too busy/);
  await tab.pause();
  await audit("Starved device", server, [laptop]);

  const times = tab.witness.hearings()[0]?.times ?? [];
  const realMs = (times.at(-1) ?? 0) - (times[0] ?? 0);
  const { totals } = await server.timeline();
  expect(totals.unrecorded_ms).toBeGreaterThan(STALLS * 250);
  // The witness hears on until the page has let go of the microphone.
  expect(realMs - totals.duration_ms, "time that is not accounted for").toBeLessThan(1500);
});
