import { audit, expect, test } from "../harness/index.ts";

test("a new version of the app waits until the recording is over", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.cached();
  await tab.start();
  let loads = 0;
  tab.page.on("load", () => (loads += 1));

  // A version is named after its entry script.
  const renamed = (text: string): string => text.replaceAll(/index-(?=[\w-]+\.js)/g, "index-next-");
  laptop.network.fail(async (call, forward) => {
    const answer = await forward({ ...call, url: call.url.replace("index-next-", "index-") });
    return { ...answer, body: renamed(answer.body.toString()) };
  }, /^\/(service-worker\.js|assets\/index-next-.*)?$/);
  const cachesAfterLooking = (): Promise<string[]> =>
    tab.page.evaluate(async () => {
      void (await navigator.serviceWorker.ready).update();
      return caches.keys();
    });
  await expect.poll(cachesAfterLooking).toHaveLength(2);

  await tab.hear(2500);
  const offer = tab.page.getByText("A new version of Ieum is ready");
  await expect(offer).toBeHidden();
  await tab.pause();
  await expect(offer).toBeVisible();
  await tab.resume();
  await tab.hear(1000);
  await tab.pause();
  expect(loads).toBe(0);
  await audit("New version of the app", server, [laptop]);

  await tab.button("Reload").click();
  await expect(tab.page.locator("script[src*='index-next-']")).toBeAttached();
  await expect(tab.status).toHaveText("Paused");
});
