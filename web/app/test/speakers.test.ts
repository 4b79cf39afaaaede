import { spoken } from "@ieum/e2e/sound";
import { SENTENCES } from "@ieum/e2e/speech-service";
import { within } from "@testing-library/dom";
import { expect } from "vitest";
import { COLLEAGUE, firstWorkspace, importMeeting } from "./support/api.ts";
import { Browser, type Fault } from "./support/browser.tsx";
import { testWithWorkers as test } from "./support/fixtures.ts";
import {
  confirm,
  expectGone,
  expectText,
  field,
  fill,
  find,
  follow,
  items,
  line,
  press,
  returnToPage,
  select,
  texts,
  user,
} from "./support/page.ts";

/** It has three rows. This server labels nobody, so they are named by hand. */
async function addCall(owner: Browser): Promise<{ meeting: string; rows: string[] }> {
  const meeting = await importMeeting(owner, spoken(...SENTENCES));
  await expect.poll(() => owner.call("GET", meeting)).toMatchObject({ state: "done" });
  const { rows } = await owner.call("GET", `${meeting}/timeline`);
  return { meeting, rows: rows.map(({ id }: { id: string }) => id) };
}

async function addSpeaker(owner: Browser, meeting: string, rows: unknown[], name?: string) {
  const { id } = await owner.call("POST", `${meeting}/speakers`, { name });
  await owner.call("PATCH", `${meeting}/rows`, { rows, speaker: id });
  return id;
}

/** What stands before each row's time. */
async function expectLabels(...labels: string[]): Promise<void> {
  await find("region", "Transcript");
  const shown = () => texts(items("Transcript")).map((text) => text.split(/\s*\d:\d\d/)[0]);
  await expect.poll(shown).toEqual(labels);
}

async function save(button = "Save"): Promise<void> {
  await confirm(button);
  await expectGone("dialog");
}

test("rows are given to new people, who then head the minutes", async ({ server, owner }) => {
  const { meeting } = await addCall(owner);
  await owner.open(meeting);
  await press("Change the speaker", await line("budget"));
  await fill("Name", "Mina");
  await user.selectOptions(await find("combobox"), await find("option", /Up to .*I will send/));
  await save();
  await expectLabels("Mina", "", "Unknown speaker");

  await press("Unknown speaker");
  await user.click(await find("radio", "A new person"));
  await fill("Name", "<b>Jun</b>");
  await save();
  await press("Add a person");
  await fill("Name", "Sora");
  await save();
  await expectText("Mina, <b>Jun</b>, Sora", await find("region", "Attendees"));
  await expectText(/^Mina \d\d%<b>Jun<\/b> \d\d%Sora$/, await find("list", "Speakers"));

  const { token } = await owner.call("POST", `${meeting}/shares`, {});
  await new Browser(server).open(`/shared#${token}`);
  await expectLabels("Mina", "", "<b>Jun</b>");
  await expectText("Mina, <b>Jun</b>, Sora", await find("region", "Attendees"));
  expect(within(await find("region", "Transcript")).queryAllByRole("button")).toEqual([]);
});

test("a speaker becomes a member, gives up a paragraph and is merged", async ({ owner }) => {
  const { meeting, rows } = await addCall(owner);
  await addSpeaker(owner, meeting, rows);
  await owner.open("/account");
  await fill("Your name", "Mina Kim");
  await press("Save", await find("region", "Profile"));
  await expectText("Saved");

  await owner.open(meeting);
  await press("Speaker 1", await find("list", "Speakers"));
  await expectLabels("", "", "");
  await save("Mina Kim");
  await expectLabels("Mina Kim", "", "");
  // Saving the name as it stands leaves the member linked.
  await press("Mina Kim", await line("budget"));
  await save();
  const { id } = await owner.call("GET", "/me");
  expect((await owner.call("GET", `${meeting}/timeline`)).speakers).toMatchObject([
    { user_id: id },
  ]);

  await addSpeaker(owner, meeting, rows.slice(2));
  await owner.open(meeting);
  await press("Mina Kim", await line("budget"));
  await press("Somebody else said this paragraph");
  await user.click(await find("radio", "A new person"));
  await save();
  await expectLabels("Speaker 3", "", "Speaker 2");

  await press("Speaker 2", await line("Friday"));
  await press("Merge with another speaker");
  await user.click(await find("radio", "Speaker 3"));
  await save("Merge");
  await expectLabels("Speaker 3", "", "");
});

test("a name that is typed while its speaker is merged goes to the one that is left", async ({
  owner,
}) => {
  const { meeting, rows } = await addCall(owner);
  const first = await addSpeaker(owner, meeting, rows.slice(0, 1));
  const second = await addSpeaker(owner, meeting, rows.slice(1));
  await owner.open(meeting);
  await press("Speaker 2", await line("report"));
  await fill("Name", "Jun");
  await owner.call("PATCH", `${meeting}/speakers/${second}`, { merge_into: first });
  returnToPage();
  await expect
    .poll(() => items("Timeline").filter((item) => /^Speaker/.test(item.textContent)))
    .toHaveLength(1);
  await save();
  await expectLabels("Jun", "", "");
});

test("namesakes are told apart where one has to be chosen", async ({ owner }) => {
  const { meeting, rows } = await addCall(owner);
  for (const [index, name] of ["Kim", "Kim", "Jun"].entries()) {
    await addSpeaker(owner, meeting, [rows[index]], name);
  }
  await owner.open(meeting);
  await press("Change the speaker", await line("report"));
  expect(await find("radio", "Kim (speaker 2)")).toHaveFocus();
  await find("radio", "Jun");
  await save("Cancel");

  await press("Kim", await line("report"));
  await press("Merge with another speaker");
  await expectText("All lines of Kim (speaker 2) go to");
  await user.click(await find("radio", "Kim (speaker 1)"));
  await save("Merge");
  await expectLabels("Kim", "", "Jun");
});

test("picking a member who speaks already asks before the two are merged", async ({ owner }) => {
  const { meeting, rows } = await addCall(owner);
  const { id } = await owner.call("PATCH", "/me", { name: "Mina" });
  const first = await addSpeaker(owner, meeting, rows.slice(0, 1));
  await owner.call("PATCH", `${meeting}/speakers/${first}`, { user_id: id });
  await addSpeaker(owner, meeting, rows.slice(1));
  await owner.open(meeting);
  await press("Speaker 2", await line("report"));
  await confirm("Mina");
  await expectText("Mina is already a speaker in this meeting. All lines of Speaker 2 go to");
  expect((await owner.call("GET", `${meeting}/timeline`)).speakers).toHaveLength(2);
  await save("Merge");
  await expectLabels("Mina", "", "");
});

test("a late answer leaves alone the dialog that was opened meanwhile", async ({ owner }) => {
  const { meeting, rows } = await addCall(owner);
  await addSpeaker(owner, meeting, rows);
  await owner.open(meeting);
  let answer = (): void => {};
  const answered = new Promise<void>((resolve) => {
    answer = resolve;
  });
  owner.fail((request, forward) => answered.then(() => forward(request)), /\/speakers$/);
  await press("Add a person");
  await fill("Name", "Sora");
  await confirm("Save");
  await save("Cancel");
  await press("Speaker 1", await find("list", "Speakers"));
  await fill("Name", "Jun");
  answer();
  await expectText("Speaker 1, Sora");
  await save();
  await expectText("Jun, Sora", await find("region", "Attendees"));
});

test("the owner accepts a suggested member, and a mere reader cannot", async ({
  server,
  owner,
}) => {
  const { meeting, rows } = await addCall(owner);
  await addSpeaker(owner, meeting, rows);
  const { token } = await owner.call("POST", `${await firstWorkspace(owner)}/invitations`, {});
  const colleague = new Browser(server);
  await colleague.call("POST", "/invitations/sign-up", { token, ...COLLEAGUE });
  const { id } = await colleague.call("PATCH", "/me", { name: "Jun" });
  await owner.call("PATCH", await firstWorkspace(owner), { members_edit: false });
  // No made-up voice is reliably only somewhat like another, so the suggestion is added here.
  const suggesting: Fault = async (request, forward) => {
    const changes = await (await forward(request)).json();
    const [speaker] = changes.speakers;
    if (!speaker.name) speaker.suggestion = { user_id: id, name: "Jun" };
    return Response.json(changes);
  };
  for (const browser of [owner, colleague]) browser.fail(suggesting, /\/changes/);

  await colleague.open(meeting);
  await press("Speaker 1 maybe Jun");
  const dialog = await find("dialog", "Speaker 1");
  expect(texts(within(dialog).getAllByRole("button"))).toEqual(["Close"]);
  expect(within(await line("budget")).queryAllByRole("button")).toEqual([]);

  await owner.open(meeting);
  await press("Speaker 1 maybe Jun");
  await save("Yes");
  await expectLabels("Jun", "", "");
  const { speakers } = await owner.call("GET", `${meeting}/timeline`);
  expect(speakers).toMatchObject([{ user_id: id }]);
});

test("a search is narrowed to what one person said", async ({ owner }) => {
  const { meeting, rows } = await addCall(owner);
  await addSpeaker(owner, meeting, rows.slice(0, 2), "Mina");
  await addSpeaker(owner, meeting, rows.slice(2), "Jun");
  await owner.open("/?q=the");
  await select("Said by", "Jun");
  await expectText("Matches: 1");
  await expectText("Jun We decided", await find("region", "Search results"));
  expect(texts([...(await field("Said by")).querySelectorAll("option")])).toEqual([
    "Anybody",
    "Jun",
    "Mina",
  ]);

  await fill("Search", "budget");
  await expectText("Only what Jun said was searched");
  await select("Said by", "Mina");
  await follow("Mina.*budget");
  await expect.poll(() => line("budget")).toHaveFocus();
});
