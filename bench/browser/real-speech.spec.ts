// Real speech through the browser, beside `ieum transcribe` on the same audio.
// SAMPLES names a folder with `en` and `ko` in it, each with clips.
// It prints the error rates, and fails only if the run breaks.

import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { BINARY, concat, expect, SAMPLES_PER_MS, silence, test, toWav } from "@ieum/e2e";
import { distance } from "fastest-levenshtein";
import { decode, listClips } from "./clips.ts";

const CLIPS = 10;
const run = promisify(execFile);

test.use({
  settings: { workers: "on", model: "base", "chunk-length": "5s", "poll-every": "1500ms" },
});

for (const [language, unit] of [
  ["en", "word"],
  ["ko", "character"],
] as const) {
  test(`${language} through the browser and from a file`, async ({ server, newDevice, folder }) => {
    const clips = (await listClips(language)).slice(0, CLIPS);
    const sounds = await Promise.all(clips.map(decode));
    const talk = concat(silence(1000), ...sounds.flatMap((sound) => [sound, silence(700)]));
    const talkMs = talk.length / SAMPLES_PER_MS;

    const laptop = await newDevice({ witnessed: false });
    laptop.play(talk);
    const tab = await laptop.open();
    await tab.button("Start recording").click();
    await expect
      .poll(() => tab.safeSeconds(), { intervals: [3000] })
      .toBeGreaterThan(talkMs / 1000 + 1);
    const captured = concat(...(await server.tracks()));
    await tab.button("End").click();
    await tab.button("End meeting").click();
    await expect.poll(async () => (await server.meeting()).state).toBe("done");
    const { rows } = await server.timeline();
    const live = rows.map((row) => (row.kind === "speech" ? row.text : "")).join(" ");
    expect(live.trim(), "the live transcript").not.toBe("");

    const reference = clips.map((clip) => clip.text).join(" ");
    const inBrowser = errorRate(reference, live, unit);
    const fromCapture = errorRate(reference, await transcribe(captured, folder), unit);
    const fromClips = errorRate(reference, await transcribe(talk, folder), unit);
    console.log(
      `${language}, ${Math.round(talkMs / 1000)} s: ${unit} errors ${inBrowser.toFixed(1)}% in the browser,`,
      `${fromCapture.toFixed(1)}% from its audio as a file, ${fromClips.toFixed(1)}% from the clips`,
    );
  });
}

async function transcribe(samples: Int16Array, folder: string): Promise<string> {
  const file = join(folder, "talk.wav");
  await writeFile(file, toWav(samples));
  return (await run(BINARY, ["transcribe", file, "--model", "base", "--speakers", "off"])).stdout;
}

/** In percent, without case or punctuation; characters are counted without spaces. */
function errorRate(reference: string, heard: string, unit: "word" | "character"): number {
  const letters = new Map<string, string>();
  const letter = (token: string): string => {
    if (!letters.has(token)) letters.set(token, String.fromCharCode(letters.size));
    return letters.get(token) ?? "";
  };
  const spell = (text: string): string => {
    const tokens = unit === "word" ? /[\p{L}\p{N}']+/gu : /[\p{L}\p{N}]/gu;
    return (text.toLowerCase().match(tokens) ?? []).map(letter).join("");
  };
  return (100 * distance(spell(reference), spell(heard))) / spell(reference).length;
}
