import { audit, expect, test } from "../harness/index.ts";

test.use({ settings: { "chunk-length": "5s", "capture-lease": "5m" } });

test("a reload raises the alarm, and Resume needs no takeover", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(3000);
  await laptop.reload(tab);
  expect(tab.askedBeforeLeaving).toBe(true);

  await tab.expectStopped("was closed or reloaded");
  await expect(tab.status).toHaveText("Interrupted");
  await tab.resume();
  await tab.expectCalm();
  await tab.hear(1000);
  await tab.pause();
  await audit("Reload", server, [laptop], { pageDied: true });
  expect((await server.meeting()).captures).toHaveLength(2);

  await tab.page.reload();
  await expect(tab.status).toHaveText("Paused");
  await expect(tab.alert("Recording stopped")).toBeHidden();
});
