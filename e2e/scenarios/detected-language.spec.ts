import { expect, test } from "../harness/index.ts";

test("a language picked for one meeting leaves the workspace's detection as it is", async ({
  server,
  laptop,
}) => {
  const tab = await laptop.open();
  await tab.page.getByLabel("Meeting language").selectOption("Korean");
  await tab.start();
  await server.captureOpened();
  await tab.end();
  await expect.poll(() => server.meeting()).toMatchObject({ language: "ko", state: "processing" });

  await tab.link("All meetings").click();
  await tab.start("The next one");
  await expect.poll(() => server.meeting()).toMatchObject({ title: "The next one" });
  expect((await server.meeting()).language).toBeNull();
});
