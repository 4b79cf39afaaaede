import { audit, expect, SETTINGS, test } from "../harness/index.ts";

test("a killed server loses nothing, and is waited for", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await expect.poll(() => tab.safeSeconds()).toBeGreaterThanOrEqual(2);

  await server.kill();
  await tab.hear(1500);
  await server.start(SETTINGS);
  await tab.hear(1000);

  await tab.expectCalm();
  await tab.pause();
  await audit("Server kill", server, [laptop]);
  expect((await server.meeting()).captures).toHaveLength(1);
});
