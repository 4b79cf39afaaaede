import { ACCOUNT, expect } from "../harness/index.ts";
import { test } from "./support/identity-provider.ts";
import { addMeeting, COLLEAGUE, confirm, invite, otherPerson, pick } from "./support/team.ts";

test("the identity provider admits the invited and the connected", async ({ laptop, provider }) => {
  await addMeeting(laptop, "Weekly planning");
  const owner = await laptop.open();
  const guest = await otherPerson(laptop, "/");
  // The way back must get past the service worker.
  await guest.cached();
  const signIn = guest.button("Continue with SSO");

  provider.email = COLLEAGUE.email;
  await signIn.click();
  await expect(guest.alert("No account is connected")).toBeVisible();

  provider.email = "somebody without a mailbox";
  await guest.page.context().clearCookies();
  await guest.page.goto(await invite(owner));
  await signIn.click();
  await expect(guest.alert("gave no email address")).toBeVisible();

  provider.email = COLLEAGUE.email;
  await guest.page.context().clearCookies();
  await signIn.click();
  await expect(guest.link("Weekly planning")).toBeVisible();
  await pick(guest, "Account menu", "Log out");
  await expect(signIn).toBeVisible();

  // The same address is no proof of being the same person.
  provider.email = ACCOUNT.email;
  await guest.page.context().clearCookies();
  await signIn.click();
  await expect(guest.alert("No account is connected")).toBeVisible();

  await pick(owner, "Account menu", "Your account");
  await owner.button("Connect SSO").click();
  await expect(owner.region("Single sign-on")).toContainText("You can log in with SSO");
  await signIn.click();
  await expect(guest.link("Weekly planning")).toBeVisible();
  await guest.button("Account menu").click();
  await expect(guest.page.getByRole("menu")).toContainText(ACCOUNT.email);
  await guest.page.getByRole("menuitem", { name: "Log out" }).click();

  await owner.button("Disconnect SSO").click();
  await owner.page.getByRole("dialog").getByLabel("Password").fill(ACCOUNT.password);
  await confirm(owner, "Disconnect");
  await expect(owner.button("Connect SSO")).toBeVisible();
  await guest.page.context().clearCookies();
  await signIn.click();
  await expect(guest.alert("No account is connected")).toBeVisible();
});
