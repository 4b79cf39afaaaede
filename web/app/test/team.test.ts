import { randomUUID } from "node:crypto";
import type { Server } from "@ieum/e2e/server";
import { screen, within } from "@testing-library/dom";
import { expect } from "vitest";
import { addMeeting, COLLEAGUE, firstWorkspace, importMeeting } from "./support/api.ts";
import { Browser } from "./support/browser.tsx";
import { test, testWithWorkers } from "./support/fixtures.ts";
import {
  confirm,
  correct,
  enter,
  expectAlert,
  expectGone,
  expectHeading,
  expectText,
  field,
  fill,
  find,
  line,
  pick,
  press,
  user,
} from "./support/page.ts";

const CALL = `WEBVTT

00:00:01.000 --> 00:00:05.000
<v Mina>We decided to paint the hall green.
`;

async function join(server: Server, owner: Browser): Promise<Browser> {
  const { token } = await owner.call("POST", `${await firstWorkspace(owner)}/invitations`, {});
  const member = new Browser(server);
  await member.open(`/join#${token}`);
  await fill("Your name", "Jun");
  await enter(COLLEAGUE, "Create account");
  await find("searchbox");
  return member;
}

testWithWorkers("members edit together until an owner turns it off", async ({ server, owner }) => {
  const meeting = await importMeeting(owner, Buffer.from(CALL));
  await owner.call("PUT", `${meeting}/notes/${randomUUID()}`, { text: "Ask the painter" });
  const member = await join(server, owner);
  await member.open(meeting);
  await expectText("Imported by owner");
  expect(within(await line("Ask the painter")).queryAllByRole("button")).toEqual([]);
  await press("Edit the minutes");
  await user.type((await screen.findAllByDisplayValue(/hall green/)).at(-1) as HTMLElement, "!");
  await press("Save");
  await pick("More for the minutes", "Version history");
  await find("option", /^Current · Edited · Jun · /);
  await member.open(meeting);
  await correct("paint the hall", "We decided to paint the hall blue.");

  await owner.open(await firstWorkspace(owner));
  await user.click(await field("Let members edit each other’s meetings"));
  await press("Save", await find("region", "Editing together"));
  await expectText("Saved");
  await member.open(meeting);
  await find("region", "Minutes");
  await expectGone("button", /Edit the minutes|Correct this line/);
});

test("a private meeting that is handed over leaves with it", async ({ server, owner }) => {
  const meeting = await addMeeting(owner, "Review");
  await owner.call("PATCH", meeting, { private: true });
  const member = await join(server, owner);
  await owner.open(meeting);
  await pick("Meeting actions", "Hand over");
  await expectText("You won’t be able to open it any more");
  await confirm("Hand over");
  await expectText("No meetings yet");
  await member.open(meeting);
  await expectText("Recorded by owner · Owner: Jun");
});

test("a workspace is deleted once what a member left is gone", async ({ server, owner }) => {
  const [workspace, member] = [await firstWorkspace(owner), await join(server, owner)];
  await member.call("PATCH", await addMeeting(member, "Diary"), { private: true });
  await owner.open(workspace);
  await press("Delete workspace");
  await confirm("Delete");
  await expectAlert("It still has meetings");

  await owner.open(`${workspace}/members`);
  await pick(`More for ${COLLEAGUE.email}`, "Remove");
  await expectText("Their private meetings (1) stay unread");
  await confirm("Remove");
  await press(`Delete the private meetings of ${COLLEAGUE.email}`);
  expect(document.body).not.toHaveTextContent("Diary");
  await confirm("Delete");
  await expectGone("region", "Private meetings left behind");

  await owner.open(workspace);
  await press("Delete workspace");
  await confirm("Delete");
  await expectHeading("You’re not in a workspace");
});
