import type { AudioSink, AudioSource } from "@ieum/recorder/engine";
import type { Press } from "../oracle/truth.ts";
import { LONGEST_BLOCK_MS } from "../settings.ts";
import { encode, markOf } from "../sound.ts";
import { Spans } from "../spans.ts";
import type { Page } from "./page.ts";

interface Run {
  readonly sink: AudioSink;
  readonly press: Press;
  /** The real time from which on it has yet to deliver what it hears. */
  fromMs: number;
}

export class Microphone implements AudioSource {
  readonly #page: Page;
  readonly #blockMs: number;
  #run: Run | null = null;
  #isLost = false;

  constructor(page: Page) {
    this.#page = page;
    this.#blockMs = page.world.random.pick([63, 100, LONGEST_BLOCK_MS]);
  }

  get isOn(): boolean {
    return this.#run !== null;
  }

  start(sink: AudioSink): Promise<null> {
    const { world, press } = this.#page;
    if (!press) throw new Error("The microphone was opened without a press");
    const opensInMs = world.random.between(10, 300);
    const run = { sink, press, fromMs: world.nowMs + opensInMs };
    this.#run = run;
    this.#isLost = false;
    this.#tick(run);
    return new Promise((resolve) => this.#page.after(opensInMs, () => resolve(null)));
  }

  restart(): void {}

  stop(): Promise<void> {
    this.cut("stopped");
    return this.#page.ask(() => {});
  }

  /** Ends the press's audio. If the page is still there, it gets the last of it. */
  cut(how: "stopped" | "died"): void {
    const run = this.#run;
    if (!run) return;
    this.#deliver(run);
    this.#run = null;
    run.press.cutOff = how === "died";
    run.press.offAtMs = this.#page.world.nowMs;
    this.#page.world.log(this.#page.name, `the microphone is off (${how})`);
  }

  /** Hears nothing for a while, and does not say so. */
  interrupt(durationMs: number): void {
    const run = this.#run;
    if (!run) return;
    this.#deliver(run);
    run.fromMs = Math.max(run.fromMs, this.#page.world.nowMs + durationMs);
  }

  unplug(durationMs: number): void {
    const [run, page] = [this.#run, this.#page];
    if (!run || this.#isLost) return;
    const { world } = page;
    world.tally.count("microphone lost");
    world.log(page.name, `the microphone is lost for ${durationMs} ms`);
    run.press.unplugged = run.press.unplugged.plus(Spans.of(world.nowMs, world.nowMs + durationMs));
    this.interrupt(durationMs);
    const report = (state: "lost" | "ok"): void => {
      if (run !== this.#run) return;
      this.#isLost = state === "lost";
      run.sink.input(state);
    };
    report("lost");
    page.after(durationMs, () => report("ok"));
  }

  #tick(run: Run): void {
    const waitMs = Math.max(0, run.fromMs - this.#page.world.nowMs) + this.#blockMs;
    this.#page.after(waitMs, () => {
      if (run !== this.#run) return;
      this.#deliver(run);
      this.#tick(run);
    });
  }

  #deliver(run: Run): void {
    const { world, device } = this.#page;
    const { press, sink, fromMs } = run;
    if (world.nowMs <= fromMs) return;
    const span = { start: markOf(press.number, fromMs), end: markOf(press.number, world.nowMs) };
    run.fromMs = world.nowMs;
    press.heard = press.heard.plus(new Spans([span]));
    const samples = encode(span, (realMs) => world.talk.wordAt(press.device.number, realMs));
    const block = { samples, wallMs: device.wallMs, silent: false };
    this.#page.after(0, () => sink.audio(block));
  }
}
