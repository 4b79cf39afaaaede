/** A speech service that knows the invented meeting by heart, so that no speech model has to run. */

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { fromWav, SAMPLES_PER_MS, speech } from "../harness/index.ts";
import { type Language, LINES, UNCLEAR } from "./meeting.ts";

const LOUD = 1000;
const TOLERANCE_S = 0.15;

/** Gives the settings of a server that uses it. It hears English, and answers in `language`. */
export async function startStandIn(language: Language): Promise<Record<string, string>> {
  const known = LINES.filter((line) => line !== UNCLEAR).map((line) => {
    const { start, end } = sounding(speech(line.en, line.by.voice));
    return { text: line[language], seconds: end - start };
  });
  const service = createServer(async (request, response) => {
    const headers = { "content-type": request.headers["content-type"] ?? "" };
    const form = await new Response(await buffer(request), { headers }).formData();
    const wav = Buffer.from(await (form.get("file") as Blob).arrayBuffer());
    const { start, end } = sounding(fromWav(wav));
    const text = known.find(({ seconds }) => Math.abs(end - start - seconds) < TOLERANCE_S)?.text;
    const segments = text ? [{ text, start, end }] : [];
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ text: text ?? "", language, segments }));
  });
  await once(service.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = service.address() as AddressInfo;
  return { workers: "on", "speech-api": "openai", "speech-url": `http://127.0.0.1:${port}` };
}

/** From the first loud sample to the last, in seconds. */
function sounding(samples: Int16Array): { start: number; end: number } {
  const isLoud = (sample: number): boolean => Math.abs(sample) >= LOUD;
  const seconds = (index: number): number => index / SAMPLES_PER_MS / 1000;
  return { start: seconds(samples.findIndex(isLoud)), end: seconds(samples.findLastIndex(isLoud)) };
}
