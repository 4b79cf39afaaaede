import { expect, type Tab } from "../harness/index.ts";
import { choose, correct, importFile, line, spoken } from "./support/afterwards.ts";
import { SENTENCES, test } from "./support/speech-service.ts";
import { call, confirm } from "./support/team.ts";

async function transcribeAgain(tab: Tab): Promise<void> {
  await choose(tab, "More for the audio", "Transcribe again");
  await expect(tab.page.getByRole("dialog")).toContainText("citations carry over");
  await confirm(tab, "Transcribe again");
}

test("a new transcript is called off, fails, and at last keeps corrections and citations", async ({
  service,
  laptop,
}) => {
  const [{ id }] = (await call(laptop, "GET", "/me")).workspaces;
  await call(laptop, "PATCH", `/workspaces/${id}`, { keep_audio_days: 30 });
  const tab = await laptop.open();
  await importFile(tab, "Call.wav", spoken(...SENTENCES));
  await correct(tab, line(tab, "budget"), "The budget is fine.");
  // Minutes that somebody has edited are not written anew, so their citations have to move.
  const minutes = await call(laptop, "GET", `${tab.path}/minutes`);
  const { summary, decisions, actions, questions, revision } = minutes;
  const edit = { base_revision: revision, title: "Mine", summary, decisions, actions, questions };
  await call(laptop, "PUT", `${tab.path}/minutes`, edit);

  let answer = (): void => {};
  service.waitFor = new Promise<void>((resolve) => {
    answer = resolve;
  });
  await transcribeAgain(tab);
  await tab.page.reload();
  const running = tab.region("Transcribing again");
  await expect(running.getByRole("progressbar")).toBeVisible();
  await expect(tab.region("Minutes")).toContainText("Mine");
  await expect(line(tab, "Friday")).toBeVisible();
  await running.getByRole("button", { name: "Cancel" }).click();
  await expect(running).toBeHidden();

  service.skip(...SENTENCES);
  answer();
  await transcribeAgain(tab);
  await expect(tab.alert("Nothing changed, because the speech engine gave no text")).toBeVisible();
  await expect(line(tab, "Friday")).toBeVisible();
  await tab.button("Dismiss").click();
  await expect(tab.alert("Nothing changed")).toBeHidden();

  service.write = (sentence) => sentence.replace("Friday", "Monday");
  await line(tab, "report").getByRole("button", { name: "Correct this line" }).click();
  await tab.transcript.getByRole("textbox").fill("Typed meanwhile");
  await transcribeAgain(tab);
  await expect(line(tab, "Monday")).toBeVisible();
  await expect(line(tab, "The budget is fine.")).toBeVisible();
  await tab.region("Decisions").getByRole("button").last().click();
  await expect(line(tab, "Monday")).toBeFocused();

  await tab.button("Save").click();
  await expect(tab.alert("This line was replaced")).toBeVisible();
  await expect(tab.transcript.getByRole("textbox")).toHaveValue("Typed meanwhile");
});
