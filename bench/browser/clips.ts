/** Clips of real speech: a folder with a manifest.tsv whose columns are file, speaker, seconds and text. */

import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { toSamples } from "@ieum/e2e";

export interface Clip {
  readonly path: string;
  readonly speaker: string;
  readonly text: string;
}

/** From the folder that SAMPLES names: each speaker's first clip, then each one's second, and so on. */
export async function listClips(language: string): Promise<Clip[]> {
  const folder = join(process.env.SAMPLES ?? "", language);
  const lines = (await readFile(join(folder, "manifest.tsv"), "utf8")).trim().split("\n").slice(1);
  const clips = lines.map((line): Clip => {
    const [file = "", speaker = "", , text = ""] = line.split("\t");
    return { path: join(folder, file), speaker, text };
  });
  const turn = (clip: Clip): number =>
    clips.filter((it) => it.speaker === clip.speaker).indexOf(clip);
  return clips.toSorted((a, b) => turn(a) - turn(b));
}

export async function decode({ path }: Clip): Promise<Int16Array> {
  const args = ["-v", "error", "-i", path, "-ac", "1", "-ar", "16000", "-f", "s16le", "-"];
  const options = { encoding: "buffer", maxBuffer: 2 ** 26 } as const;
  return toSamples((await promisify(execFile)("ffmpeg", args, options)).stdout);
}
