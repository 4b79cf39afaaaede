import type { Locator } from "@playwright/test";
import { expect, type Tab, test } from "../harness/index.ts";
import { addMeeting, call, pick } from "./support/team.ts";

/** As with a fast server, which has answered the first click before the second comes. */
async function doubleClick(tab: Tab, button: Locator, firstIsDone: Locator): Promise<void> {
  await button.click();
  await expect(firstIsDone).toBeVisible();
  // Only a second click: the page is not to rely on how soon it follows.
  await button.hover();
  await expect(button).toBeEnabled();
  await tab.page.mouse.down({ clickCount: 2 });
  await tab.page.mouse.up({ clickCount: 2 });
}

test("a double click, or a form sent twice, makes one secret", async ({ laptop }) => {
  const meeting = await addMeeting(laptop, "Weekly planning");
  const workspace = `/workspaces/${(await call(laptop, "GET", "/me")).workspaces[0].id}`;
  const tab = await laptop.open();
  for (const [page, path, create, issued] of [
    ["/account", "/me/tokens", "Create token", "API token"],
    [`${workspace}/members`, `${workspace}/invitations`, "Create link", "Invitation link"],
    [meeting, `${meeting}/shares`, "Create link", "Share link"],
  ] as const) {
    await tab.page.goto(laptop.network.origin + page);
    if (page === meeting) await pick(tab, "Meeting actions", "Share");
    const name = tab.page.getByLabel(/is it for\?/);
    const secret = tab.page.getByRole("textbox", { name: issued });
    await name.fill("Clicked");
    await doubleClick(tab, tab.button(create), secret);

    await name.fill("Sent");
    await name.evaluate(({ form }: HTMLInputElement) => {
      form?.requestSubmit();
      form?.requestSubmit();
    });
    await expect(tab.button("Revoke: Sent").first()).toBeVisible();
    const { keys } = await call(laptop, "GET", path);
    expect(keys.map(({ name }: { name: string }) => name)).toEqual(["Sent", "Clicked"]);
  }
});
