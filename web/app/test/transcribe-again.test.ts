import { spoken } from "@ieum/e2e/sound";
import { SENTENCES } from "@ieum/e2e/speech-service";
import { within } from "@testing-library/dom";
import { expect } from "vitest";
import { importMeeting, keepAudio } from "./support/api.ts";
import { testWithWorkers as test } from "./support/fixtures.ts";
import {
  confirm,
  correct,
  expectAlert,
  expectGone,
  expectText,
  field,
  find,
  line,
  pick,
  press,
  startCorrecting,
  user,
} from "./support/page.ts";

async function transcribeAgain(): Promise<void> {
  await pick("More for the audio", "Transcribe again");
  await expectText("citations carry over", await find("dialog"));
  await confirm("Transcribe again");
  await expectGone("dialog");
}

test("a new transcript is called off, fails, and at last keeps corrections and citations", async ({
  service,
  owner,
}) => {
  await keepAudio(owner);
  const meeting = await importMeeting(owner, spoken(...SENTENCES));
  await owner.open(meeting);
  await find("region", "Minutes");
  await correct("budget", "The budget is fine.");
  // Minutes that somebody has edited are not written anew, so their citations have to move.
  const minutes = await owner.call("GET", `${meeting}/minutes`);
  const { summary, decisions, actions, questions, revision } = minutes;
  const edit = { base_revision: revision, title: "Mine", summary, decisions, actions, questions };
  await owner.call("PUT", `${meeting}/minutes`, edit);

  let answer = (): void => {};
  service.waitFor = new Promise<void>((resolve) => {
    answer = resolve;
  });
  await transcribeAgain();
  await owner.open();
  const running = await find("region", "Transcribing again");
  await find("progressbar", undefined, running);
  await expectText("Mine", await find("region", "Minutes"));
  await line("Friday");
  await press("Cancel", running);
  await expectGone("region", "Transcribing again");

  service.skip(...SENTENCES);
  answer();
  await transcribeAgain();
  await expectAlert("Nothing changed, because the speech engine gave no text");
  await line("Friday");
  await press("Dismiss");
  await expectGone("alert");

  service.write = (sentence) => sentence.replace("Friday", "Monday");
  await startCorrecting("report", "Typed meanwhile");
  await transcribeAgain();
  await line("Monday");
  await line("The budget is fine.");
  // The moved citation comes with the minutes, which may arrive after the rows.
  const followCitation = async (): Promise<HTMLElement> => {
    const citations = within(await find("region", "Decisions")).getAllByRole("button");
    await user.click(citations.at(-1) as HTMLElement);
    return line("Monday");
  };
  await expect.poll(followCitation).toHaveFocus();

  expect(await field("What was said")).toHaveValue("Typed meanwhile");
  await press("Save");
  await expectGone("textbox", "What was said");
  const { rows } = await owner.call("GET", `${meeting}/timeline`);
  expect(rows).toMatchObject([{}, { text: "Typed meanwhile" }, {}]);
});
