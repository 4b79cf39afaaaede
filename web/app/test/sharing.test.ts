import { ACCOUNT } from "@ieum/e2e/server";
import { screen, within } from "@testing-library/dom";
import { expect } from "vitest";
import { addMeeting, COLLEAGUE, firstWorkspace } from "./support/api.ts";
import { Browser } from "./support/browser.tsx";
import { test } from "./support/fixtures.ts";
import {
  confirm,
  enter,
  expectGone,
  expectHeading,
  expectText,
  field,
  fill,
  find,
  follow,
  pick,
  press,
  select,
} from "./support/page.ts";

test("a share link needs no login, and stops when revoked", async ({ server, owner }) => {
  const title = "<b>Weekly</b> planning";
  const meeting = await addMeeting(owner, title);
  await owner.open(meeting);
  await pick("Meeting actions", "Share");
  await fill(/Who is it for/, "The customer");
  await press("Create link");
  const link = (await field("Share link")).value;

  const reader = new Browser(server);
  await reader.open(link);
  await expectHeading(title);
  expect(within(await find("main")).queryAllByRole("button")).toEqual([]);

  await owner.open(meeting);
  await pick("Meeting actions", "Share");
  await press("Revoke: The customer");
  await confirm("Revoke");
  await expectText("No links have been shared");
  await reader.open(link);
  await expectHeading("This link doesn’t work");
});

test("“Only me” offers to revoke the links", async ({ owner }) => {
  const meeting = await addMeeting(owner, "Salaries");
  const { token } = await owner.call("POST", `${meeting}/shares`, {});
  await owner.open(meeting);
  await pick("Meeting actions", "Share");
  await select("Who in the workspace sees it", "Only me");
  await confirm("Revoke all links");
  await expectText("No links have been shared");
  await expect(owner.call("POST", "/shared", { token })).rejects.toThrow("not_found");
});

test("an invited colleague sees the team's meetings until removed", async ({ server, owner }) => {
  const meeting = await addMeeting(owner, "Weekly planning");
  await owner.open(await addMeeting(owner, "Salaries"));
  await pick("Meeting actions", "Share");
  await select("Who in the workspace sees it", "Only me");
  await confirm("Close");
  await screen.findByText("Private");
  await pick("Account menu", "Members");
  await press("Create link");
  const invitation = (await field("Invitation link")).value;

  const member = new Browser(server);
  await member.open(invitation);
  await enter(COLLEAGUE, "Create account");
  await find("link", /Weekly planning/);
  expect(document.body).not.toHaveTextContent("Salaries");
  await pick("Account menu", "Workspace settings");
  expect(await field("Workspace name")).toBeDisabled();
  await member.open(invitation);
  await expectHeading("This invitation can’t be used");

  await owner.open(`${await firstWorkspace(owner)}/members`);
  await pick(`More for ${ACCOUNT.email}`, "Leave");
  await expectText("You’re its only owner");
  await confirm("Close");
  await pick(`More for ${COLLEAGUE.email}`, "Remove");
  await confirm("Remove");
  await expectGone("dialog");
  await expect.poll(() => find("region", "People")).not.toHaveTextContent(COLLEAGUE.email);
  await press("Create link");
  const secondInvitation = (await field("Invitation link")).value;

  await member.open(meeting);
  await expectHeading("There’s nothing here");
  await follow("All meetings");
  await expectHeading("You’re not in a workspace");
  await member.open(secondInvitation);
  await press("Join");
  await find("link", /Weekly planning/);
});
