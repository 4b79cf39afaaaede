import { expect, offline, type Tab, test } from "../harness/index.ts";
import { addMeeting, COLLEAGUE, call, enter, otherPerson, pick } from "./support/team.ts";

const GONE = "There’s nothing here";

/** Makes the page ask the server again, without the wait for its next poll. */
async function returnTo(tab: Tab): Promise<void> {
  await tab.page.evaluate("dispatchEvent(new Event('visibilitychange'))");
}

function saved(tab: Tab): Promise<string> {
  return tab.page.evaluate("JSON.stringify(localStorage)");
}

test("a device that was logged out from another keeps no titles", async ({ laptop }) => {
  await addMeeting(laptop, "Salaries");
  const tab = await laptop.open();
  await expect(tab.link("Salaries")).toBeVisible();
  await tab.cached();

  const { logins } = await call(laptop, "GET", "/me/logins");
  await call(laptop, "DELETE", `/me/logins/${logins[0].id}`);
  await returnTo(tab);
  const heading = tab.page.getByRole("heading", { level: 1 });
  await expect(heading).toHaveText("Log in again");
  expect(await saved(tab)).not.toContain("Salaries");

  laptop.network.fail(offline);
  await tab.page.reload();
  await expect(heading).toHaveText("Log in again");
  laptop.network.heal();
  await tab.submitCredentials("Log in");
  await expect(tab.link("Salaries")).toBeVisible();
});

test("Back shows neither a deleted meeting nor its hits", async ({ laptop }) => {
  await addMeeting(laptop, "Salaries");
  const tab = await laptop.open("/?q=salaries");
  await tab.link("Salaries").click();
  await tab.link("All meetings").click();
  await tab.link("Salaries").click();
  await pick(tab, "Meeting actions", "Delete");
  await tab.page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(tab.button("Start recording")).toBeVisible();

  // With no server to correct it, the page shows whatever it has kept.
  laptop.network.fail(offline);
  for (const address of [/\/$/, /\/meetings\//, /q=salaries/]) {
    await tab.page.goBack();
    await expect(tab.page).toHaveURL(address);
    await expect(tab.page.getByText("Can’t reach the server").first()).toBeVisible();
    expect(await tab.page.getByText("Salaries").count()).toBe(0);
  }
});

test("a colleague's browser forgets what is hidden from them", async ({ laptop }) => {
  const salaries = await addMeeting(laptop, "Salaries");
  await addMeeting(laptop, "Weekly planning");
  const workspace = `/workspaces/${(await call(laptop, "GET", "/me")).workspaces[0].id}`;
  const { token } = await call(laptop, "POST", `${workspace}/invitations`, {});
  const member = await otherPerson(laptop, `/join#${token}`);
  const heading = member.page.getByRole("heading", { level: 1 });
  await enter(member, COLLEAGUE, "Create account");
  await member.link("Salaries").click();
  await member.link("All meetings").click();

  await call(laptop, "PATCH", salaries, { private: true });
  await returnTo(member);
  await expect(member.link("Salaries")).toBeHidden();
  laptop.network.fail(offline);
  await member.page.goBack();
  await expect(heading).toHaveText("Can’t reach the server");

  laptop.network.heal();
  await member.page.goForward();
  await member.link("Weekly planning").click();
  await expect(heading).toHaveText("Weekly planning");
  const { members } = await call(laptop, "GET", `${workspace}/members`);
  const seat = members.find(({ email }: { email: string }) => email === COLLEAGUE.email);
  await call(laptop, "DELETE", `${workspace}/members/${seat.id}`);
  await returnTo(member);
  await expect(heading).toHaveText(GONE);
  laptop.network.fail(offline);
  await returnTo(member);
  await expect(heading).toHaveText("Can’t reach the server");
  expect(await saved(member)).not.toContain("Weekly planning");
});
