import { audit, expect, test } from "../harness/index.ts";

test("recording goes on elsewhere in the app, and a bar leads back", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await tab.link("All meetings").click();
  await expect(tab.link("Weekly planning")).toContainText("Recording");
  await tab.hear(3000);

  await tab.link("Back to the recording").click();
  await tab.expectCalm();
  expect(tab.askedBeforeLeaving).toBe(false);
  await tab.pause();
  await audit("Link inside the app", server, [laptop]);
  expect((await server.meeting()).captures).toHaveLength(1);
});
