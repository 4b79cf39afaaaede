/** What somebody changes while another person is editing it is merged or shown, and never lost. */

import { randomUUID } from "node:crypto";
import { spoken } from "@ieum/e2e/sound";
import { SENTENCES } from "@ieum/e2e/speech-service";
import { expect } from "vitest";
import { addMeeting, firstWorkspace, importMeeting } from "./support/api.ts";
import { test, testWithWorkers } from "./support/fixtures.ts";
import {
  confirm,
  correct,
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
  startCorrecting,
  user,
} from "./support/page.ts";

const CLASH = "changed elsewhere while you were editing";

test("saved settings are merged with another owner's, or warn of them", async ({ owner }) => {
  const workspace = await firstWorkspace(owner);
  await owner.open(workspace);
  const save = async () => press("Save", await find("region", "Transcription"));
  await fill("Vocabulary", "Acme");
  await owner.call("PATCH", workspace, { language: "ko", vocabulary: ["이음"] });
  await save();
  await expect.poll(() => field("Vocabulary")).toHaveValue("Acme\n이음");
  expect(await field("Meeting language")).toHaveValue("ko");

  await user.selectOptions(await field("Meeting language"), "en");
  await owner.call("PATCH", workspace, { language: "auto", vocabulary: ["Acme", "이음", "Zed"] });
  await save();
  await expectAlert(CLASH);
  expect((await owner.call("GET", workspace)).language).toBeNull();
  await save();
  await expect.poll(() => field("Vocabulary")).toHaveValue("Acme\n이음\nZed");
  await expect.poll(() => owner.call("GET", workspace)).toMatchObject({ language: "en" });
});

test("a title or a note that was changed elsewhere is shown first", async ({ owner }) => {
  const meeting = await addMeeting(owner, "Weekly planning");
  const note = `${meeting}/notes/${randomUUID()}`;
  await owner.call("PUT", note, { text: "Budget" });
  await owner.open(meeting);
  await pick("Meeting actions", "Rename");
  await fill("Title", "Mine");
  await owner.call("PATCH", meeting, { title: "Theirs" });
  await confirm("Save");
  await expectAlert(CLASH);
  await expectText("It now reads: Theirs");
  await confirm("Save");
  await expectHeading("Mine");
  await expectGone("dialog");

  await press("Edit this note", await line("Budget"));
  const box = await find("textbox", undefined, await find("region", "Transcript"));
  await user.type(box, ", mine");
  await owner.call("PATCH", note, { text: "Budget, theirs" });
  await press("Save");
  await expectText("It now reads: Budget, theirs");
  await press("Save");
  await expect.poll(() => box).not.toBeInTheDocument();
  expect((await owner.call("GET", `${meeting}/notes`)).notes[0].text).toBe("Budget, mine");
});

testWithWorkers("a row that two people correct or remove loses no typing", async ({ owner }) => {
  const meeting = await importMeeting(owner, spoken(SENTENCES[2]));
  await owner.open(meeting);
  await find("region", "Minutes");
  const rows = async () => (await owner.call("GET", `${meeting}/timeline`)).rows;
  const correctElsewhere = async (text: string) =>
    owner.call("PATCH", `${meeting}/rows/${(await rows())[0].id}`, { text });

  await startCorrecting("Friday", "Mine.");
  await correctElsewhere("Theirs.");
  await user.keyboard("{Enter}");
  await expectAlert(CLASH);
  await expectText("It now reads: Theirs.");
  expect(await rows()).toMatchObject([{ text: "Theirs." }]);
  await press("Save");
  await expectGone("textbox", "What was said");
  expect(await rows()).toMatchObject([{ text: "Mine." }]);

  await correct("Mine.", "");
  await expect.poll(() => find("button", "Undo")).toHaveFocus();
  expect(await rows()).toEqual([]);
  await press("Undo");
  await line("Mine.");
  await expect.poll(rows).toMatchObject([{ text: "Mine." }]);

  await startCorrecting("Mine.", "Mine again.");
  await correctElsewhere("");
  await user.keyboard("{Enter}");
  await expectText("It was removed elsewhere.");
  await press("Save");
  await expectGone("textbox", "What was said");
  expect(await rows()).toMatchObject([{ text: "Mine again." }]);
});
