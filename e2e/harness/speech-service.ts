/** A stand-in for a hosted speech service, which can be made to skip sentences or to keep people waiting. */

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { fromWav, SAMPLES_PER_MS, speech } from "./sound.ts";

/** It tells them apart by their lengths. */
export const SENTENCES = [
  "The budget is too small.",
  "I will send the report to everyone tomorrow.",
  "We decided to release the product on Friday, after the last review is done.",
] as const;

const LOUD = 1000;
const PAUSE = 1000 * SAMPLES_PER_MS;
const SAMPLES_PER_SECOND = 1000 * SAMPLES_PER_MS;

export class SpeechService {
  /** What it writes for a sentence. Empty text skips it. */
  write: (sentence: string) => string = (sentence) => sentence;
  /** It answers once this has resolved. */
  waitFor: Promise<unknown> = Promise.resolve();

  readonly #known = SENTENCES.map((text) => {
    const [[start, end] = [0, 0]] = bursts(speech(text));
    return { text, length: end - start };
  });
  readonly #http = createServer(async (request, response) => {
    const headers = { "content-type": request.headers["content-type"] ?? "" };
    const form = await new Response(await buffer(request), { headers }).formData();
    const wav = Buffer.from(await (form.get("file") as Blob).arrayBuffer());
    await this.waitFor;
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify(this.#transcribe(fromWav(wav))));
  });

  static async during(use: (service: SpeechService) => Promise<void>): Promise<void> {
    const service = new SpeechService();
    await once(service.#http.listen(0, "127.0.0.1"), "listening");
    await use(service);
    service.#http.close().closeAllConnections();
  }

  /** Those of a server that uses it. */
  get settings(): Record<string, string> {
    const url = `http://127.0.0.1:${(this.#http.address() as AddressInfo).port}`;
    return { workers: "on", "speech-api": "openai", "speech-url": url };
  }

  skip(...skipped: string[]): void {
    this.write = (sentence) => (skipped.includes(sentence) ? "" : sentence);
  }

  #transcribe(samples: Int16Array): object {
    const segments = bursts(samples).flatMap(([start, end]) => {
      const misfit = ({ length }: { length: number }): number => Math.abs(length - (end - start));
      const [nearest] = this.#known.toSorted((a, b) => misfit(a) - misfit(b));
      const text = nearest && this.write(nearest.text);
      return text ? { text, start: start / SAMPLES_PER_SECOND, end: end / SAMPLES_PER_SECOND } : [];
    });
    return { text: segments.map(({ text }) => text).join(" "), language: "english", segments };
  }
}

/** Where there is sound, from sample to sample. */
function bursts(samples: Int16Array): [number, number][] {
  const found: [number, number][] = [];
  samples.forEach((sample, index) => {
    if (Math.abs(sample) < LOUD) return;
    const last = found.at(-1);
    if (last && index - last[1] < PAUSE) last[1] = index;
    else found.push([index, index]);
  });
  return found;
}
