import type { Locator } from "@playwright/test";
import {
  expect,
  inRoom,
  LABELLING,
  silence,
  speech,
  type Tab,
  toWav,
  VOICES,
} from "../harness/index.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { download, importFile } from "./support/finished-meeting.ts";
import { SENTENCES, test } from "./support/speech-service.ts";
import { call, confirm } from "./support/team.ts";

const [, REPORT, FRIDAY] = SENTENCES;
const [MAN, WOMAN] = VOICES;

test.use({ settings: ({ service }, use) => use({ ...service.settings, ...LABELLING }) });

/** Four rows, by turns. The man promises the report, and the woman speaks of Friday. */
function conversation(): Int16Array {
  const exchange = [speech(REPORT, MAN), silence(2000), speech(FRIDAY, WOMAN), silence(2000)];
  return inRoom(silence(1000), ...exchange, ...exchange);
}

const labels = (tab: Tab): Locator => tab.transcript.locator(".speaker-label");

/** A busy machine may drop some sound, and the label is then repeated after the gap. */
async function expectTurns(tab: Tab, ...names: string[]): Promise<void> {
  const turns = async (): Promise<string[]> =>
    (await labels(tab).allTextContents())
      .map((text) => text.trim())
      .filter((name, index, all) => name !== all[index - 1]);
  await expect.poll(turns).toEqual(names);
}

test("two people are recorded, one is named, a row is corrected, and the export has both", async ({
  laptop,
}) => {
  laptop.play(inRoom(conversation(), silence(240_000)));
  const tab = await laptop.open();
  await tab.start();
  await expectTurns(tab, "Speaker 1", "Speaker 2", "Speaker 1", "Speaker 2");
  await labels(tab).filter({ hasText: "Speaker 2" }).first().dblclick();
  const name = tab.page.getByRole("textbox", { name: "Name" });
  await expect(name).toBeFocused();
  await name.fill("Mina");
  await expectAccessible(tab.page, "en", "naming a speaker");
  await name.press("Enter");
  await expect(name).toBeHidden();

  await tab.end();
  await expect(tab.region("Attendees")).toContainText("Speaker 1, Mina");
  await expect.poll(() => call(laptop, "GET", tab.path)).toMatchObject({ labelling: "done" });
  await expectTurns(tab, "Speaker 1", "Mina", "Speaker 1", "Mina");
  await expectAccessible(tab.page, "en", "a conversation");
  await expect(tab.region("Action items")).toContainText("Speaker 1");

  const first = tab.transcript.locator(".row.speech").first();
  await first.getByRole("paragraph").click();
  await first.getByRole("button", { name: "Change the speaker" }).click();
  const mina = tab.page.getByRole("radio", { name: "Mina" });
  // The second click of a double click may land on a choice.
  await mina.hover();
  await tab.page.mouse.down({ clickCount: 2 });
  await tab.page.mouse.up({ clickCount: 2 });
  await expect(mina).not.toBeChecked();
  await mina.check();
  await expectAccessible(tab.page, "en", "changing a row's speaker");
  await confirm(tab, "Save");
  await expect(labels(tab).first()).toHaveText("Mina");

  const subtitles = String((await download(tab, "Export", "WebVTT")).content);
  const voices = [...subtitles.matchAll(/<v (.*?)>/g)].map(([, voice]) => voice);
  expect(voices.join()).toMatch(/^Mina,.*Speaker 1,.*Mina$/);
  const turns = String((await download(tab, "Export", "Who spoke when")).content);
  expect(turns).toMatch(/^SPEAKER /);
});

test("a voice is heard, claimed and deleted, and one that was read is recognised", async ({
  laptop,
}) => {
  const [{ id }] = (await call(laptop, "GET", "/me")).workspaces;
  await call(laptop, "PATCH", `/workspaces/${id}`, { keep_audio_days: 30 });
  laptop.play(inRoom(...Array.from({ length: 12 }, () => speech(`${FRIDAY} ${REPORT}`, WOMAN))));
  const tab = await laptop.open();
  await importFile(tab, "First.wav", toWav(inRoom(conversation(), conversation())));
  await expect.poll(() => call(laptop, "GET", tab.path)).toMatchObject({ labelling: "done" });

  await labels(tab).filter({ hasText: "Speaker 2" }).first().click();
  await confirm(tab, "Listen");
  const { start_ms: startMs } = (await call(laptop, "GET", `${tab.path}/timeline`)).rows[1];
  const sample = tab.page.getByRole("dialog").locator("audio");
  await expect.poll(() => sample.evaluate(playedAndStopped)).toBeDefined();
  const { fromS = 0, toS = 0 } = (await sample.evaluate(playedAndStopped)) ?? {};
  expect(fromS * 1000).toBeGreaterThan(startMs - 100);
  expect(toS - fromS).toBeLessThan(10);

  await confirm(tab, "This is me");
  await tab.page.getByLabel("Your name").fill("Mina Kim");
  await expectAccessible(tab.page, "en", "claiming a voice");
  await confirm(tab, "Agree and remember");
  await expect(tab.region("Attendees")).toContainText("Speaker 1, Mina Kim");

  await tab.page.goto(new URL("/account", tab.page.url()).href);
  const status = tab.region("Your voice").getByRole("status").first();
  await expect(status).toHaveText("Your voice is remembered.");
  await tab.button("Delete my voice").click();
  await confirm(tab, "Delete");
  await expect(status).toHaveText("Your voice isn’t remembered.");
  await tab.button("Remember my voice").click();
  await expectAccessible(tab.page, "en", "reading aloud");
  await confirm(tab, "Agree and start");
  await expect(status).toHaveText("Your voice is remembered.");

  await tab.link("All meetings").click();
  await importFile(tab, "Second.wav", toWav(conversation()));
  await expect(labels(tab)).toHaveText([
    /^Speaker 1\s*$/,
    /Mina Kim/,
    /^Speaker 1\s*$/,
    /Mina Kim/,
  ]);
});

function playedAndStopped({ paused, played }: HTMLAudioElement) {
  return paused && played.length > 0 ? { fromS: played.start(0), toS: played.end(0) } : undefined;
}
