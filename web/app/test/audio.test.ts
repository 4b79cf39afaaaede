/** What becomes of a meeting's audio, and what the page says of it. */

import { fromWav, lengthMs, spoken } from "@ieum/e2e/sound";
import { SENTENCES } from "@ieum/e2e/speech-service";
import { within } from "@testing-library/dom";
import { expect } from "vitest";
import { firstWorkspace, importMeeting, keepAudio } from "./support/api.ts";
import { offline } from "./support/browser.tsx";
import { test, testWithWorkers } from "./support/fixtures.ts";
import {
  confirm,
  downloadOf,
  expectAlert,
  expectGone,
  expectText,
  find,
  items,
  line,
  press,
  select,
  texts,
  user,
} from "./support/page.ts";

const [BUDGET, , FRIDAY] = SENTENCES;
const UNCLEAR = "no words could be made out";

const buttons = (scope: HTMLElement): string[] => texts(within(scope).getAllByRole("button"));

test("an import is private and keeps its audio, also if that is chosen at a second try", async ({
  server,
  owner,
}) => {
  await owner.open("/");
  const input = (await find("button", "Import a file")).nextElementSibling as HTMLElement;
  await user.upload(input, new File([new Uint8Array(spoken(BUDGET))], "Call.wav"));
  const dialog = await find("dialog");
  await expectText("The audio is deleted for good", dialog);
  await expectText("Members can read the transcript", dialog);
  owner.fail(offline, /import/);
  await confirm("Import");
  await expectAlert("can’t be reached");
  expect(await server.meeting()).toMatchObject({ private: false, keep_audio_days: null });

  owner.heal();
  await select("Who will see it", "Only me", dialog);
  await select("This meeting’s audio", "Keep it for a while", dialog);
  await confirm("Import");
  await expectGone("dialog");
  expect(await server.meetings()).toMatchObject([{ private: true, keep_audio_days: 30 }]);
});

test("a workspace chooses to keep audio in its original quality", async ({ owner }) => {
  const workspace = await firstWorkspace(owner);
  await owner.open(workspace);
  await user.click(await find("checkbox", "Keep the original quality"));
  await press("Save", await find("region", "Audio"));
  await expect
    .poll(() => owner.call("GET", workspace))
    .toMatchObject({ keep_audio_days: 0, lossless_audio: true });
});

testWithWorkers(
  "a service that returns no words fails the meeting, and Retry mends it",
  async ({ server, service, owner }) => {
    service.skip(...SENTENCES);
    const file = spoken(...SENTENCES);
    await owner.open(await importMeeting(owner, file));
    const card = await find("region", "People spoke, but few or no words came back");
    expect(buttons(card)).toEqual(["Retry", "Delete audio"]);
    const { href } = (await find("link", /Download/, card)) as HTMLAnchorElement;
    expect(lengthMs(fromWav(await owner.get(href)))).toBeCloseTo(lengthMs(fromWav(file)), -1);

    service.skip();
    await press("Retry");
    await expectText("Audio deleted");
    await expect
      .poll(() => texts(items("Transcript")))
      .toEqual(SENTENCES.map((sentence) => expect.stringContaining(sentence)));
    expect(card).not.toBeInTheDocument();
    expect(server.audioFiles()).toEqual([]);
  },
);

testWithWorkers(
  "audio that is kept only in part says so, downloads and is deleted",
  async ({ server, owner }) => {
    await keepAudio(owner);
    // As the server describes a meeting whose late audio came after the rest was deleted.
    owner.fail(async (request, forward) => {
      const answer = await forward(request);
      const body = (await answer.text()).replaceAll('"audio_whole":true', '"audio_whole":false');
      return new Response(body, answer);
    }, /\/meetings\/[^/]+$/);
    await owner.open(await importMeeting(owner, spoken(BUDGET)));
    await expectText("Audio kept in part");
    const card = await find("region", "Only part of the audio is kept");
    const address = await downloadOf(() => press("Download the audio", card));
    expect(lengthMs(fromWav(await owner.get(address)))).toBeGreaterThan(500);

    await press("Delete the audio now", card);
    await confirm("Delete audio");
    await expectGone("region", "Only part of the audio is kept");
    await expect.poll(() => server.audioFiles()).toEqual([]);
  },
);

testWithWorkers(
  "one unclear stretch is dismissed, and the audio of another deleted",
  async ({ server, service, owner }) => {
    service.skip(BUDGET);
    await owner.open(await importMeeting(owner, spoken(BUDGET, FRIDAY, BUDGET)));
    await find("region", "Minutes");
    const unclear = () => items("Transcript").filter((row) => row.textContent.includes(UNCLEAR));
    await expect.poll(unclear).toHaveLength(2);
    await press("Dismiss", unclear()[0]);
    await confirm("Dismiss");
    await expect.poll(unclear).toHaveLength(1);
    await expect.poll(() => items("What was not transcribed")).toHaveLength(1);

    await press("Delete now");
    await confirm("Delete audio");
    expect(buttons(await line("Its audio has been deleted."))).toEqual(["Type it in", "Dismiss"]);
    await expectGone("button", "Delete now");
    await expect.poll(() => server.audioFiles()).toEqual([]);
  },
);

testWithWorkers(
  "text that could not be checked says so, until it has been",
  async ({ server, settings, folder, owner }) => {
    await server.kill();
    await server.start({ ...settings, "segmentation-model": `${folder}/missing.onnx` });
    await owner.open(await importMeeting(owner, spoken(FRIDAY)));
    await find("region", "Minutes");
    const notice = await find("region", "The text hasn’t been checked yet");
    expect(notice).toHaveTextContent("The audio is kept until the check is done");

    await server.kill();
    await server.start(settings);
    await expectText("Audio deleted");
    await expectGone("region", "The text hasn’t been checked yet");
  },
);
