import { ACCOUNT, expect, test } from "../harness/index.ts";
import { call, confirm, enter, otherPerson } from "./support/team.ts";

const CHANGED = { ...ACCOUNT, password: "a new and longer password" };

test("a person changes their password, ends a login and revokes a token", async ({
  server,
  laptop,
}) => {
  const tab = await laptop.open("/account");
  await tab.page.getByLabel("Current password").fill("not the password");
  await tab.page.getByLabel("New password", { exact: true }).fill(CHANGED.password);
  await tab.page.getByLabel("New password again").fill(CHANGED.password);
  await tab.button("Save").click();
  await expect(tab.alert("That isn’t your current password")).toBeVisible();
  await tab.page.getByLabel("Current password").fill(ACCOUNT.password);
  await tab.button("Save").click();
  await expect(tab.page.getByLabel("Current password")).toBeEmpty();

  const elsewhere = await otherPerson(laptop, "/");
  await enter(elsewhere, CHANGED, "Log in");
  await expect(elsewhere.button("Import a file")).toBeVisible();
  await tab.page.reload();
  await tab.region("Devices").getByRole("button").click();
  await confirm(tab, "Log out");
  await expect(elsewhere.page.getByRole("heading", { name: "Log in again" })).toBeVisible();

  await tab.button("Create token").click();
  const token = await tab.page.getByRole("textbox", { name: "API token" }).inputValue();
  const headers = { authorization: `Bearer ${token}` };
  const status = async () => (await fetch(`${server.url}/api/v1/me`, { headers })).status;
  expect(await status()).toBe(200);
  await tab.button("Revoke: API token").click();
  await confirm(tab, "Revoke");
  await expect.poll(status).toBe(401);
});

test("a new password offers to end the API tokens", async ({ laptop }) => {
  await call(laptop, "POST", "/me/tokens", { name: "Script" });
  const tab = await laptop.open("/account");
  await tab.page.getByLabel("Current password").fill(ACCOUNT.password);
  await tab.page.getByLabel("New password", { exact: true }).fill(CHANGED.password);
  await tab.page.getByLabel("New password again").fill(CHANGED.password);
  await expect(tab.page.getByLabel("Also revoke my API tokens (1)")).toBeChecked();
  await tab.button("Save").click();
  await expect(tab.region("API tokens")).toContainText("You have no tokens");
});
