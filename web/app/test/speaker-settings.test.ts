import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { SETTINGS } from "@ieum/e2e/server";
import { spoken } from "@ieum/e2e/sound";
import { SENTENCES } from "@ieum/e2e/speech-service";
import { expect } from "vitest";
import { firstWorkspace, importMeeting } from "./support/api.ts";
import { testWithWorkers } from "./support/fixtures.ts";
import { expectGone, expectText, find, line, press, user } from "./support/page.ts";

/** Its server is to label speakers, but has another file in place of the model. */
const test = testWithWorkers.extend({
  async settings({ service, folder }, use) {
    const model = join(folder, "model.pt");
    await writeFile(model, "not a model");
    await use({ ...SETTINGS, ...service.settings, "voice-model": model });
  },
});

test("a meeting says so when the server cannot tell voices apart", async ({ owner }) => {
  await owner.open(await importMeeting(owner, spoken(SENTENCES[2])));
  await expectText("ieum doctor", await find("region", "Speakers can’t be told apart"));
  await find("button", "Change the speaker", await line("Friday"));
});

test("a workspace that recognises no voices offers to remember none", async ({ owner }) => {
  const workspace = await firstWorkspace(owner);
  await owner.open("/account");
  await find("button", "Remember my voice");

  await owner.open(workspace);
  await expectText("deleted within 7 days of its end");
  await user.click(await find("checkbox", "Recognise members by voice"));
  await press("Save", await find("region", "Speakers"));
  await expect
    .poll(() => owner.call("GET", workspace))
    .toMatchObject({ label_speakers: true, remember_voices: false });

  await owner.open("/account");
  await expectText("Remembering voices is turned off");
  await expectGone("button", "Remember my voice");
});
