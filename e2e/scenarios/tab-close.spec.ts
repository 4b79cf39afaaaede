import { audit, expect, test } from "../harness/index.ts";

// A lease that outlasts the scenario: only the leaving page's hint can free the meeting.
test.use({ fullBrowser: true, settings: { "chunk-length": "5s", "capture-lease": "5m" } });

test("closing the tab asks first, and interrupts the meeting at once", async ({
  server,
  laptop,
}) => {
  const before = await laptop.open();
  await before.start();
  await server.captureOpened();
  await before.hear(3000);
  await laptop.closeTab(before);
  expect(before.askedBeforeLeaving).toBe(true);
  await expect.poll(() => server.meeting()).toMatchObject({ state: "paused", interrupted: true });

  const after = await laptop.open();
  await expect(after.link("Weekly planning")).toContainText("Interrupted");
  await audit("Tab close", server, [laptop], { pageDied: true });
});
