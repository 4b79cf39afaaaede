import { audit, expect, offline, test } from "../harness/index.ts";

test("a whole meeting is held with no network, and goes up later", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await expect(tab.button("Start recording")).toBeVisible();
  await tab.cached();

  laptop.network.fail(offline);
  await tab.page.reload();
  await tab.start("On the train");
  await expect(tab.page.getByText("Only on this device")).toBeVisible();
  await tab.button("Meeting actions").click();
  await expect(tab.page.getByRole("menuitem")).toHaveText(["Delete"]);
  await tab.page.keyboard.press("Escape");
  await tab.end({ afterMs: 3000 });
  await expect(tab.page.getByText("Uploading the rest")).toBeVisible();
  expect(await server.meetings()).toEqual([]);
  laptop.network.heal();

  await expect(tab.page.getByText("The minutes follow the transcript")).toBeVisible();
  await audit("Meeting started offline", server, [laptop]);
  expect(await server.meetings()).toMatchObject([{ title: "On the train", state: "processing" }]);
});
