import { expect, test } from "../harness/index.ts";
import { confirm } from "./support/team.ts";

test("unsaved settings are not dropped by a link, Back or a reload without asking", async ({
  laptop,
}) => {
  const tab = await laptop.open();
  const { page } = tab;
  const name = page.getByLabel("Your name");
  const home = page.getByRole("link", { name: "Ieum", exact: true });
  await page.evaluate(() => history.pushState(null, "", "/account"));
  await name.click();
  await name.fill("Mina");

  for (const leave of [() => home.click(), () => page.goBack()]) {
    await leave();
    await confirm(tab, "Keep editing");
    await expect(page).toHaveURL(/\/account$/);
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await expect(name).toHaveValue("Mina");
  }

  await page.goBack();
  await confirm(tab, "Discard and leave");
  await expect(tab.button("Start recording")).toBeVisible();
  await page.goForward();
  await expect(name).not.toHaveValue("Mina");

  await name.fill("Mina");
  await page.reload();
  expect(tab.askedBeforeLeaving).toBe(true);

  await name.fill("Mina");
  await name.press("Enter");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await home.click();
  await expect(tab.button("Start recording")).toBeVisible();
});
