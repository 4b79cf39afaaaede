/** Labels come after the text, and may split a row between speakers while it is being corrected. */

import { createHash, randomUUID } from "node:crypto";
import { LABELLING, SETTINGS } from "@ieum/e2e/server";
import { inRoom, lengthMs, silence, speech, toBytes, VOICES } from "@ieum/e2e/sound";
import { SENTENCES } from "@ieum/e2e/speech-service";
import { expect } from "vitest";
import type { Browser } from "./support/browser.tsx";
import { testWithWorkers } from "./support/fixtures.ts";
import {
  expectAlert,
  expectGone,
  field,
  find,
  items,
  line,
  press,
  returnToPage,
  startCorrecting,
  user,
} from "./support/page.ts";

const [, REPORT, FRIDAY] = SENTENCES;
const [MAN, WOMAN] = VOICES;
const TYPED = "We release on Monday.";

// With these, the voices of an open capture are not heard before it has ten seconds of audio.
const PATIENT = { "chunk-length": "30s", "capture-lease": "10m" };
const test = testWithWorkers.extend({
  settings: ({ service }, use) =>
    use({ ...SETTINGS, ...service.settings, ...LABELLING, ...PATIENT }),
});

function said(voice: string): Int16Array {
  const samples = speech(REPORT, voice);
  const isLoud = (sample: number): boolean => Math.abs(sample) > 1000;
  return samples.slice(samples.findIndex(isLoud), samples.findLastIndex(isLoud));
}

/** Leaves the page with a correction typed into a row that the server has since split in two. */
async function typeWhileSplit(owner: Browser) {
  // With no pause between the two people, the service writes one row.
  const first = inRoom(silence(500), said(MAN), said(WOMAN), silence(2500));
  const second = inRoom(said(MAN), silence(2000), said(WOMAN), silence(2000));
  const meeting = `/meetings/${randomUUID()}`;
  const capture = `${meeting}/captures/${randomUUID()}`;
  const rows = async () => (await owner.call("GET", `${meeting}/timeline`)).rows;
  function send(seq: number, start: number, samples: Int16Array): Promise<void> {
    const bytes = toBytes(samples);
    const sha256 = createHash("sha256").update(bytes).digest("hex");
    return owner.call("PUT", `${capture}/chunks/${seq}?start=${start}&sha256=${sha256}`, bytes);
  }
  await owner.call("PUT", meeting, { title: "Call", language: "en" });
  const started_ms_ago = Math.ceil(lengthMs(first) + lengthMs(second));
  await owner.call("PUT", capture, { device: "Laptop", started_ms_ago });
  await send(0, 0, first);
  await owner.open(meeting);
  await find("region", "Transcript");
  await startCorrecting(FRIDAY, TYPED);

  await send(1, first.length, second);
  await owner.call("POST", `${capture}/close`, { reason: "paused", chunks: 2 });
  await owner.call("POST", `${meeting}/end`, {});
  await expect.poll(() => owner.call("GET", meeting)).toMatchObject({ state: "done" });
  const [left, right] = await rows();
  expect(`${left.text} ${right.text}`).toBe(FRIDAY);
  returnToPage();
  await find("region", "Attendees");
  return { meeting, rows, parts: [left, right] };
}

test("a correction takes the place of its row's parts", async ({ owner }) => {
  const { rows } = await typeWhileSplit(owner);
  await expect.poll(() => items("Transcript")).toHaveLength(3);
  expect(await field("What was said")).toHaveFocus();
  await user.keyboard("{Enter}");
  await expectGone("textbox", "What was said");
  expect(await rows()).toMatchObject([{ text: TYPED }, { text: REPORT }, { text: REPORT }]);
  await line(TYPED);
  expect(items("Transcript")).toHaveLength(3);
});

test("a part that was corrected elsewhere is kept, and so is what was typed", async ({ owner }) => {
  const { meeting, rows, parts } = await typeWhileSplit(owner);
  await owner.call("PATCH", `${meeting}/rows/${parts[1].id}`, { text: "Theirs." });
  await user.keyboard("{Enter}");
  await expectAlert("This line was split between speakers");
  await line("Theirs.");
  expect(await field("What was said")).toHaveValue(TYPED);
  await press("Cancel");
  await expect.poll(() => items("Transcript")).toHaveLength(4);
  expect((await rows()).slice(0, 2)).toMatchObject([{ text: parts[0].text }, { text: "Theirs." }]);
});
