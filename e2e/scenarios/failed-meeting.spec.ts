import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, fromWav, lengthMs, SETTINGS } from "../harness/index.ts";
import { chooseFile, line, spoken } from "./support/afterwards.ts";
import { SENTENCES, test } from "./support/speech-service.ts";

test("a service that returns no words fails the meeting, and Retry mends it", async ({
  server,
  service,
  laptop,
}) => {
  service.skip(...SENTENCES);
  const tab = await laptop.open();
  const file = spoken(...SENTENCES);
  await chooseFile(tab, "Call.wav", file);
  await tab.button("Import").click();
  const card = tab.region("People spoke, but few or no words came back");
  await expect(card.getByRole("button")).toHaveText(["Retry", "Delete audio"]);
  const started = tab.page.waitForEvent("download");
  await card.getByRole("link", { name: "Download" }).click();
  const wav = await buffer(await (await started).createReadStream());
  expect(lengthMs(fromWav(wav))).toBeCloseTo(lengthMs(fromWav(file)), -1);

  service.skip();
  await tab.button("Retry").click();
  await expect(tab.page.getByText("Audio deleted")).toBeVisible();
  await expect(tab.transcript.getByRole("listitem")).toContainText([...SENTENCES]);
  await expect(card).toBeHidden();
  expect(server.audioFiles()).toEqual([]);
});

test("audio that the store has lost fails the meeting, until it is back", async ({
  server,
  service,
  laptop,
  folder,
}) => {
  await server.kill();
  await server.start(SETTINGS);
  const tab = await laptop.open();
  await tab.start();
  await tab.end({ afterMs: 2000 });
  await laptop.settle();
  await server.kill();
  const id = tab.path.replace("/meetings/", "");
  const [stored, away] = [join(folder, "data", "audio", id), join(folder, "away")];
  expect(readdirSync(stored)).not.toEqual([]);
  renameSync(stored, away);
  await server.start({ ...SETTINGS, ...service.settings });

  const card = tab.region("Most of the audio can’t be found");
  await expect(card).toContainText("restore it from a backup");
  await expect(line(tab, "the audio is damaged or lost").first()).toBeVisible();
  await expect(card.getByRole("link")).toHaveCount(0);

  renameSync(away, stored);
  await tab.button("Retry").click();
  await expect(tab.region("Minutes")).toBeVisible();
  await expect(line(tab, "damaged")).toHaveCount(0);
});
