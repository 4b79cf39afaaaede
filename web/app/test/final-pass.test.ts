/** The models of a final pass are too large for these tests, so most put its states into real answers. */

import { randomUUID } from "node:crypto";
import { SETTINGS } from "@ieum/e2e/server";
import { spoken } from "@ieum/e2e/sound";
import { SENTENCES } from "@ieum/e2e/speech-service";
import { screen, within } from "@testing-library/dom";
import { expect } from "vitest";
import {
  addFinishedMeeting,
  addMeeting,
  COLLEAGUE,
  firstWorkspace,
  importMeeting,
  keepAudio,
} from "./support/api.ts";
import { amending, Browser, offline } from "./support/browser.tsx";
import { test, testWithWorkers } from "./support/fixtures.ts";
import {
  confirm,
  enter,
  expectAlert,
  expectGone,
  expectText,
  field,
  find,
  items,
  line,
  pick,
  press,
  returnToPage,
  startCorrecting,
  texts,
  user,
} from "./support/page.ts";

const IMPROVING = "Improving the transcript";
const GIVEN_UP = "The faster model’s text stands";

test("an ended meeting shows its final transcript's progress, and its owner can give that up", async ({
  server,
  owner,
}) => {
  const meeting = await addMeeting(owner, "Call");
  await owner.call("POST", `${meeting}/end`, {});
  const download = { model: "parakeet", bytes: 2_510_000_000, percent: 12 };
  const fields = {
    [meeting]: { final_pass: { percent: 40, failure: null } },
    "/status": { download },
  } as Record<string, object>;

  const { token } = await owner.call("POST", `${await firstWorkspace(owner)}/invitations`, {});
  const member = new Browser(server);
  member.fail(amending(fields));
  await member.open(`/join#${token}`);
  await enter(COLLEAGUE, "Create account");
  await find("link", /Call/);
  await member.open(meeting);
  await find("heading", IMPROVING);
  await expectText("downloading the speech model Parakeet (2.51 GB)");
  expect(await find("progressbar", "Speech model download")).toHaveAttribute("value", "0.12");
  expect(screen.queryByRole("button", { name: "Keep the live text" })).toBeNull();

  delete fields["/status"];
  returnToPage();
  expect(await find("progressbar", IMPROVING)).toHaveAttribute("value", "0.4");
  expect(document.body).not.toHaveTextContent(/downloading|Writing the minutes/);

  const deleted: string[] = [];
  owner.fail((request, forward) => {
    if (request.method !== "DELETE") return amending(fields)(request, forward);
    deleted.push(new URL(request.url).pathname);
    delete fields[meeting];
    return forward(request);
  });
  await owner.open(meeting);
  await press("Keep the live text");
  await expectText("The more accurate transcript is given up", await find("dialog"));
  expect(deleted).toEqual([]);
  await confirm("Keep the live text");
  await find("heading", "Writing the minutes");
  expect(deleted).toEqual([`/api/v1${meeting}/transcribe`]);
});

testWithWorkers("a finished meeting says what wrote it, and why", async ({ owner }) => {
  const meeting = await addFinishedMeeting(owner, "Call");
  await owner.open(meeting);
  await find("region", "Minutes");
  expect(document.body).not.toHaveTextContent("Transcribed with");

  const show = (failure: string, models: string[]): void => {
    owner.fail(amending({ [meeting]: { final_pass: { percent: null, failure }, models } }));
    returnToPage();
  };
  const reasons = { memory: "too little memory", wait: "took longer", engine: "some of the audio" };
  for (const [failure, reason] of Object.entries(reasons)) {
    show(failure, ["large-v3-turbo", "parakeet", "acme/ears"]);
    await expectText(reason, await find("region", GIVEN_UP));
  }
  await expectText("Transcribed with Whisper large-v3-turbo, Parakeet, and acme/ears.");
  expect(screen.queryByRole("alert")).toBeNull();

  show("cancelled", ["small"]);
  await expectText("The live text was kept. Transcribed with Whisper small.");
  await expectGone("region", GIVEN_UP);
});

// The folder has no model in it.
const testWithLostModel = testWithWorkers.extend({
  settings: ({ service, folder }, use) =>
    use({ ...SETTINGS, ...service.settings, "final-model": folder }),
});

testWithLostModel("an import whose final model is lost gets the faster text", async ({ owner }) => {
  await keepAudio(owner);
  await owner.open(await importMeeting(owner, spoken(SENTENCES[0])));
  await expectText("couldn’t get the more accurate speech model", await find("region", GIVEN_UP));
  await line("budget");
  await find("region", "Minutes");

  owner.fail(amending({ "/config": { models: ["auto", "small", "acme/ears"] } }));
  await owner.open();
  await pick("More for the audio", "Transcribe again");
  expect(texts(within(await field("Speech model")).getAllByRole("option"))).toEqual([
    "Best for each language (default)",
    "Whisper small",
    "acme/ears",
  ]);
});

testWithWorkers(
  "a correction outlasts a transcript that is replaced",
  async ({ service, owner }) => {
    await keepAudio(owner);
    const meeting = await importMeeting(owner, spoken(SENTENCES[0], SENTENCES[2]));
    await owner.open(meeting);
    await find("region", "Minutes");
    await startCorrecting("Friday", "We release on Sunday.");

    // The page hears of the new transcript only through the save that it refuses.
    let onPatch = (): void => {};
    const patched = new Promise<void>((resolve) => {
      onPatch = resolve;
    });
    owner.fail(async (request, forward) => {
      if (request.method === "PATCH") onPatch();
      if (request.url.includes("/changes")) await patched;
      return forward(request);
    });
    service.write = (sentence) => sentence.replace("Friday", "Monday");
    await owner.call("POST", `${meeting}/transcribe`, { language: "en" });
    await expect.poll(() => owner.call("GET", meeting)).toMatchObject({ state: "done" });
    await user.keyboard("{Enter}");
    await expectAlert("Save it again");
    await expectText(/in place of: We decided to release the product on Monday/);
    expect(await field("What was said")).toHaveFocus();

    await user.keyboard("{Enter}");
    await expectGone("textbox", "What was said");
    expect(await line("We release on Sunday.")).toHaveFocus();
    expect(items("Transcript")).toHaveLength(2);
    const { rows } = await owner.call("GET", `${meeting}/timeline`);
    expect(rows).toMatchObject([{ text: SENTENCES[0] }, { text: "We release on Sunday." }]);
  },
);

const testWithLongLease = test.extend({ settings: { ...SETTINGS, "capture-lease": "10m" } });

testWithLongLease(
  "a guess is shown apart from the rows, only while it is live",
  async ({ owner }) => {
    const GUESS = "and then we dec";
    const expectNoGuess = () => expect.poll(() => screen.queryByText(GUESS)).toBeNull();
    const meeting = `/meetings/${randomUUID()}`;
    const capture = `${meeting}/captures/${randomUUID()}`;
    await owner.call("PUT", meeting, { title: "Call", language: "en" });
    await owner.call("PUT", capture, { device: "Laptop", started_ms_ago: 0 });
    const guessing = amending({ [`${meeting}/changes`]: { provisional: GUESS } });
    owner.fail(guessing);
    await owner.open(meeting);
    expect(await screen.findByText(GUESS)).toHaveAttribute("aria-hidden", "true");
    expect(await find("region", "Transcript")).not.toHaveTextContent(GUESS);

    owner.fail(offline, /\/changes/);
    returnToPage();
    await expectNoGuess();
    owner.fail(guessing);
    returnToPage();
    await screen.findByText(GUESS);

    await owner.call("POST", `${capture}/close`, { reason: "paused", chunks: 0 });
    returnToPage();
    await expectNoGuess();
  },
);
