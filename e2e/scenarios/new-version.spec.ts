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
    if (call.url === "/unanswered") return new Promise(() => {});
    const answer = await forward({ ...call, url: call.url.replace("index-next-", "index-") });
    return { ...answer, body: renamed(answer.body.toString()) };
  }, /^\/(service-worker\.js|assets\/index-next-.*|unanswered)?$/);
  // While the old service worker has work, the browser does not let the new one take over.
  await tab.page.waitForFunction("navigator.serviceWorker.controller");
  await tab.page.evaluate("void fetch('/unanswered').catch(() => {})");
  await expect.poll(() => laptop.network.struck).toContain("/unanswered");
  const waitingAfterLooking = (): Promise<boolean> =>
    tab.page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      void registration.update();
      return registration.waiting !== null;
    });
  // A busy browser puts off looking for an update.
  await expect.poll(waitingAfterLooking, { timeout: 180_000 }).toBe(true);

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
