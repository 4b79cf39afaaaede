import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect } from "@playwright/test";
import type { Hearing } from "../measure.ts";
import { concat, SAMPLES_PER_MS, toSamples } from "../sound.ts";

const read = (name: string): string => readFileSync(new URL(name, import.meta.url), "utf8");
const file = (type: string, body: string) => ({
  status: 200,
  headers: { "content-type": type },
  body,
});

export const WITNESS_SCRIPT = read("page.js");
/** In any page of the origin: when a page of the app last went. */
export const LEFT_AT = `localStorage.getItem("witness-left-at")`;
/** A page of the app's origin where the app does not run. */
export const BLANK_PAGE = "/api/witness/blank";
/** Served by the proxy, whatever the fault. Under /api, they bypass the service worker. */
export const WITNESS_FILES = new Map([
  ["/api/witness/worklet.js", file("text/javascript", read("worklet.js"))],
  [BLANK_PAGE, file("text/html", "<!doctype html>")],
]);

/** What Playwright's and Puppeteer's pages have in common. */
interface WitnessedPage {
  exposeFunction(name: string, callback: (...args: never[]) => unknown): Promise<unknown>;
  evaluate(script: string): Promise<unknown>;
}

interface Block {
  readonly samples: Int16Array;
  readonly endedAt: number;
}

/**
 * What one tab's audio graphs were fed, by a path that shares nothing with the recorder, and when
 * the user had a right to expect that it was being recorded.
 */
export class Witness {
  readonly #page: WitnessedPage;
  readonly #graphs = new Map<string, Block[]>();
  readonly #spans: { from: number; until: number }[] = [];
  readonly #deaths: number[] = [];
  #heardMs = 0;

  constructor(page: WitnessedPage) {
    this.#page = page;
  }

  /** The page must also run `WITNESS_SCRIPT` on each load. */
  async attach(onMicrophoneOpens: () => void = () => {}): Promise<void> {
    await this.#page.exposeFunction("witnessMicrophoneOpens", onMicrophoneOpens);
    await this.#page.exposeFunction(
      "witnessHeard",
      (blocks: { graph: string; pcm: string; endedAt: number }[]) => {
        for (const { graph, pcm, endedAt } of blocks) {
          const samples = toSamples(Buffer.from(pcm, "base64"));
          if (!this.#graphs.has(graph)) this.#graphs.set(graph, []);
          this.#graphs.get(graph)?.push({ samples, endedAt });
          if (samples.some(Boolean)) this.#heardMs += samples.length / SAMPLES_PER_MS;
        }
      },
    );
  }

  /** When its microphone first gave sound. */
  get firstHeardAt(): number {
    const first = [...this.#graphs.values()].flat().find(({ samples }) => samples.some(Boolean));
    if (!first) throw new Error("Nothing was heard");
    return first.endedAt;
  }

  /** Waits for so much more sound. Digital silence does not count. */
  async hear(durationMs: number): Promise<void> {
    const goalMs = this.#heardMs + durationMs;
    const deadline = Date.now() + durationMs + 30_000;
    while (this.#heardMs < goalMs && Date.now() < deadline) await setTimeout(25);
    expect(this.#heardMs, "how much the microphone gave").toBeGreaterThanOrEqual(goalMs);
  }

  /** Everything heard from now on must be kept. */
  oweFromNow(): void {
    this.#spans.push({ from: Date.now(), until: Number.POSITIVE_INFINITY });
  }

  /** Called just before whatever gives the recorder a reason to stop. */
  oweUntil(at = Date.now()): void {
    const span = this.#spans.at(-1);
    if (span) span.until = Math.min(span.until, at);
  }

  /** The page went while it recorded, and took the witness's last report with it. */
  diedAt(at: number): void {
    this.oweUntil(at);
    this.#deaths.push(at);
  }

  async flush(): Promise<void> {
    await this.#page.evaluate("globalThis.witnessFlush?.()");
  }

  hearings(): Hearing[] {
    const graphs = [...this.#graphs.values()];
    return graphs.map((blocks, index) => {
      const lastAt = blocks.at(-1)?.endedAt ?? 0;
      const nextAt = graphs[index + 1]?.[0]?.endedAt ?? Number.POSITIVE_INFINITY;
      const firstAt = blocks[0]?.endedAt ?? 0;
      const diedAt = this.#deaths.find((at) => at > firstAt && at < nextAt) ?? lastAt;
      const samples = concat(...blocks.map((block) => block.samples));
      const times = new Float64Array(samples.length);
      let filled = 0;
      for (const { samples, endedAt } of blocks) {
        for (let left = samples.length; left > 0; left -= 1) {
          times[filled++] = endedAt - left / SAMPLES_PER_MS;
        }
      }
      return { samples, times, owed: this.#spans, unreportedMs: Math.max(0, diedAt - lastAt) };
    });
  }
}
