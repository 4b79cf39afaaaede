import { audit, expect, offline, test } from "../harness/index.ts";

test("with no network the app reloads, keeps its audio and resumes", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.cached();
  await tab.start();
  await tab.hear(1000);

  laptop.network.fail(offline);
  await tab.hear(3500);
  await laptop.reload(tab);
  await expect.poll(() => tab.waitingSeconds()).toBeGreaterThanOrEqual(3);
  await expect(tab.alert("not being saved")).toContainText("kept on this device");
  await expect(tab.status).toHaveText("Interrupted");
  await tab.resume();
  await tab.hear(2000);
  laptop.network.heal();

  await tab.expectCalm();
  await tab.hear(1000);
  await tab.pause();
  await audit("Reload while offline", server, [laptop], { pageDied: true });
});
