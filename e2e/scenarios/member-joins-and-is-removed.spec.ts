import { ACCOUNT, expect, test } from "../harness/index.ts";
import {
  addMeeting,
  COLLEAGUE,
  confirm,
  enter,
  invite,
  otherPerson,
  pick,
} from "./support/team.ts";

test("an invited colleague sees the team's meetings until removed", async ({ laptop }) => {
  const meeting = await addMeeting(laptop, "Weekly planning");
  const owner = await laptop.open(await addMeeting(laptop, "Salaries"));
  await pick(owner, "Meeting actions", "Share");
  await owner.page.getByLabel("Who in the workspace sees it").selectOption("Only me");
  await confirm(owner, "Close");
  await expect(owner.page.getByText("Private", { exact: true })).toBeVisible();

  const link = await invite(owner);
  const member = await otherPerson(laptop, link);
  await enter(member, COLLEAGUE, "Create account");
  await expect(member.link("Weekly planning")).toBeVisible();
  await expect(member.link("Salaries")).toBeHidden();
  await pick(member, "Settings", "Workspace settings");
  await expect(member.page.getByLabel("Workspace name")).toBeDisabled();
  await member.page.goto(link);
  await expect(member.page.getByRole("heading", { level: 1 })).toHaveText(
    "This invitation can’t be used",
  );

  await owner.page.reload();
  await pick(owner, `More for ${ACCOUNT.email}`, "Leave");
  await confirm(owner, "Leave");
  await expect(owner.alert("A workspace needs an owner")).toBeVisible();
  await confirm(owner, "Cancel");
  await pick(owner, `More for ${COLLEAGUE.email}`, "Remove");
  await confirm(owner, "Remove");
  await expect(owner.page.getByRole("dialog")).toBeHidden();
  await expect(owner.region("People")).not.toContainText(COLLEAGUE.email);

  await member.page.goto(laptop.network.origin + meeting);
  await expect(member.page.getByRole("heading", { level: 1 })).toHaveText("There’s nothing here");
  await member.link("All meetings").click();
  await expect(member.page.getByRole("heading", { level: 1 })).toHaveText(
    "You’re not in a workspace",
  );

  await owner.button("Create link").click();
  await member.page.goto(await owner.page.getByLabel("Invitation link").inputValue());
  await member.button("Join").click();
  await expect(member.link("Weekly planning")).toBeVisible();
});
