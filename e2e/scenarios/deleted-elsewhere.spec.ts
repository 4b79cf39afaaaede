import { expect, offline, test } from "../harness/index.ts";
import { addMeeting } from "./support/team.ts";

test("a meeting that was deleted elsewhere leaves this browser's copy", async ({ laptop }) => {
  await addMeeting(laptop, "Weekly planning");
  const deleted = await addMeeting(laptop, "Salaries");
  const tab = await laptop.open();
  await expect(tab.link("Salaries")).toBeVisible();
  await tab.cached();

  const { origin } = laptop.network;
  await expect(await laptop.context.request.delete(`${origin}/api/v1${deleted}`)).toBeOK();
  await tab.page.goto(origin + deleted);
  await expect(tab.page.getByRole("heading", { level: 1 })).toHaveText("There’s nothing here");

  laptop.network.fail(offline);
  await tab.page.goto(origin);
  await expect(tab.link("Weekly planning")).toBeVisible();
  expect(await tab.link("Salaries").count()).toBe(0);
});
