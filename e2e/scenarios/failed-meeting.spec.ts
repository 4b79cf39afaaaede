import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, SETTINGS } from "../harness/index.ts";
import { line } from "./support/finished-meeting.ts";
import { test } from "./support/speech-service.ts";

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
