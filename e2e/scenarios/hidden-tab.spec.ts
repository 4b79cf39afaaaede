import { audit, expect, test } from "../harness/index.ts";

test("a hidden tab records and uploads as usual", async ({ server, plainChromium: tab }) => {
  await tab.record("Start recording");
  await server.captureOpened();
  await tab.page.browser().newPage();
  await expect.poll(() => tab.page.evaluate("document.visibilityState")).toBe("hidden");

  const { duration_ms: whenHidden } = await server.meeting();
  await tab.hear(10_000);
  await expect
    .poll(async () => (await server.meeting()).duration_ms)
    .toBeGreaterThan(whenHidden + 9000);
  expect(await tab.page.title()).toContain("● Recording");
  expect(await tab.page.evaluate("document.visibilityState")).toBe("hidden");

  await tab.page.bringToFront();
  await tab.pause();
  await audit("Hidden tab", server, [tab]);
});
