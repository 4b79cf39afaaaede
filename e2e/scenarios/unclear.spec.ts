import { expect, inRoom, silence, speech, spoken } from "../harness/index.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { choose, importFile, line } from "./support/finished-meeting.ts";
import { SENTENCES, test } from "./support/speech-service.ts";
import { call, joinAsColleague, otherPerson } from "./support/team.ts";

const [BUDGET, REPORT, FRIDAY] = SENTENCES;
const UNCLEAR = "no words could be made out";

test("an unclear stretch is shown to all, and its owner listens and types it in", async ({
  server,
  service,
  laptop,
}) => {
  service.skip(REPORT);
  const tab = await laptop.open();
  await importFile(tab, "Call.wav", spoken(...SENTENCES));
  const row = line(tab, UNCLEAR);
  await expect(row).toContainText("Its audio is kept until");
  await expect(tab.page.getByText("Only the unclear stretches are kept")).toBeVisible();
  await expect(tab.region("Timeline")).toContainText("Unclear");
  await expect(tab.region("Audio")).toBeHidden();
  await tab.region("What was not transcribed").getByRole("button").click();
  await expect(row).toBeFocused();
  const { origin } = laptop.network;
  await laptop.context.grantPermissions(["clipboard-read", "clipboard-write"], { origin });
  await choose(tab, "Export", "Copy the minutes");
  await expect.poll(() => tab.page.evaluate("navigator.clipboard.readText()")).toContain("Unclear");
  await expectAccessible(tab.page, "en", "an unclear row");

  const { token } = await call(laptop, "POST", `${tab.path}/shares`, {});
  const other = await otherPerson(laptop, `/shared#${token}`);
  const expectReadOnly = async (): Promise<void> => {
    await expect(line(other, UNCLEAR)).toBeVisible();
    await expect(line(other, UNCLEAR).getByRole("button")).toHaveCount(0);
  };
  await expectReadOnly();
  await joinAsColleague(laptop, other.page.request);
  const [{ id }] = (await call(laptop, "GET", "/me")).workspaces;
  await call(laptop, "PATCH", `/workspaces/${id}`, { members_edit: false });
  await other.page.goto(tab.page.url());
  await expectReadOnly();
  await expect(other.button("Delete now")).toBeHidden();

  await row.getByRole("button", { name: "Type it in" }).click();
  await row.getByRole("button", { name: "Listen" }).click();
  const heard = (): Promise<number> => row.locator("audio").evaluate(secondsPlayed);
  await expect.poll(heard).toBeGreaterThan(2);
  await row.getByRole("textbox").fill("I will send the report.");
  await tab.button("Save").click();
  await expect(tab.transcript.getByRole("listitem")).toContainText([BUDGET, "the report.", FRIDAY]);
  await expect(tab.page.getByText("Audio deleted")).toBeVisible();
  await expect(tab.page.getByText(UNCLEAR)).toHaveCount(0);
  await expect(tab.region("Minutes")).toContainText("I will send the report.");
  expect(server.audioFiles()).toEqual([]);
});

test("an unclear stretch is typed in while the meeting goes on", async ({ service, laptop }) => {
  service.write = () => "";
  laptop.play(inRoom(silence(1000), speech(REPORT), silence(120_000)));
  const tab = await laptop.open();
  await tab.start();
  await line(tab, UNCLEAR).getByRole("button", { name: "Type it in" }).click();
  await tab.transcript.getByRole("textbox").fill("The report is coming.");
  await tab.button("Save").click();
  await expect(line(tab, UNCLEAR)).toBeHidden();
  await expect(line(tab, "The report is coming.")).toBeVisible();
  await expect(tab.status).toHaveText("Recording");
});

function secondsPlayed(audio: HTMLAudioElement): number {
  return audio.currentTime;
}
