import { audit, expect, offline, test } from "../harness/index.ts";

test.use({ settings: { "paused-retention": "4s" } });

test("a meeting ends when left paused, and not when left silent", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await server.captureOpened();
  laptop.network.fail(offline);
  await tab.hear(7000);
  expect(await server.meeting()).toMatchObject({ state: "recording", ended_at: null });
  laptop.network.heal();

  await expect.poll(() => tab.safeSeconds()).toBeGreaterThanOrEqual(7);
  const pausedAt = Date.now();
  // The limit counts from the close, so holding that back keeps "Paused" there to be seen.
  laptop.network.fail(offline, /\/close$/);
  await tab.pause();
  laptop.network.heal();
  await expect(tab.page.getByText("The minutes follow the transcript")).toBeVisible();
  await expect(tab.button("Resume")).toBeHidden();
  expect((await server.meeting()).ended_at).toBeGreaterThanOrEqual(pausedAt + 4000);
  await audit("Retention limit", server, [laptop]);
});
