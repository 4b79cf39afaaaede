import { expect } from "vitest";
import { addFinishedMeeting } from "./support/api.ts";
import type { Browser } from "./support/browser.tsx";
import { testWithWorkers as test } from "./support/fixtures.ts";
import {
  confirm,
  copyMinutes,
  expectAlert,
  expectText,
  fill,
  find,
  items,
  pick,
  press,
  texts,
  user,
} from "./support/page.ts";

/** Opens a meeting whose minutes are empty, and starts to add an action. */
async function addAction(owner: Browser): Promise<string> {
  const meeting = await addFinishedMeeting(owner, "Weekly planning");
  await owner.open(meeting);
  await press("Edit the minutes");
  await press("Add an action item");
  return meeting;
}

test("an action with an owner and no text is pointed out, not dropped", async ({ owner }) => {
  await addAction(owner);
  await fill("Action item 1: Owner", "Mina");
  await press("Save");
  await expectAlert("Action item 1 has an owner or a date, but no text");
  await fill("Action item 1", "Send the report");
  await press("Save");
  await find("checkbox", /Send the report/);
  await expectText("Mina", await find("region", "Minutes"));
});

test("a tick made during an edit outlasts it, and Regenerate too", async ({ owner }) => {
  const minutes = `${await addAction(owner)}/minutes`;
  await fill("Action item 1", "Send the report");
  await press("Save");
  await find("checkbox", /Send the report/);

  await press("Edit the minutes");
  await fill("Action item 1", "보고서 보내기");
  await owner.call("PUT", `${minutes}/actions/0`, { revision: 2, done: true });
  await press("Save");
  await expect.poll(() => find("checkbox", /보고서 보내기/)).toBeChecked();

  await pick("More for the minutes", "Regenerate");
  await confirm("Regenerate");
  await expect.poll(() => owner.call("GET", minutes)).toMatchObject({ revision: 4 });
  await owner.open();
  expect(await find("checkbox", /보고서 보내기/)).toBeChecked();
});

test("a superseded decision says so, until its owner takes the mark off", async ({ owner }) => {
  const meeting = await addFinishedMeeting(owner, "Weekly planning");
  const decisions = [
    { text: "Launch on Friday", rows: [], superseded: true },
    { text: "Launch on Monday", rows: [] },
  ];
  const body = { base_revision: 1, summary: [], decisions, actions: [] };
  await owner.call("PUT", `${meeting}/minutes`, body);
  await owner.open(meeting);
  const listed = () => texts(items("Decisions")).map((text) => text.trim());

  await press("Edit the minutes");
  await fill("Decision 1", "Launch this Friday");
  await press("Save");
  await expect.poll(listed).toEqual(["Superseded: Launch this Friday", "Launch on Monday"]);
  expect(await copyMinutes()).toContain("- Superseded: Launch this Friday\n- Launch on Monday");

  await press("Edit the minutes");
  await user.click(await find("checkbox", "Decision 1: Superseded"));
  await press("Save");
  await expect.poll(listed).toEqual(["Launch this Friday", "Launch on Monday"]);
});
