import type { AudioSink, AudioSource, Clock, MicrophoneFailure } from "../../src/engine/index.ts";
import { type Sound, samplesOf } from "./sounds.ts";

const BLOCK_MS = 125;

/** Each sample is one more than the last, so that a loss or a doubling shows. */
export class FakeMicrophone implements AudioSource {
  sink: AudioSink | null = null;
  failure: MicrophoneFailure | null = null;
  flowing = true;
  silent = false;
  /** Given in place of the counting. */
  sound: Sound | null = null;
  /** How long a stop that drains goes on delivering. */
  drainMs = 0;
  starts = 0;
  restarts = 0;
  delivered = 0;
  #clock: Clock;
  #cancel = () => {};

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  async start(sink: AudioSink) {
    this.starts += 1;
    if (this.failure) return this.failure;
    this.sink = sink;
    this.#schedule();
    return null;
  }

  restart() {
    this.restarts += 1;
  }

  async stop({ drain } = { drain: false }) {
    if (drain && this.drainMs > 0) {
      await new Promise<void>((resolve) => this.#clock.after(this.drainMs, resolve));
    }
    this.#cancel();
    this.sink = null;
  }

  #schedule() {
    this.#cancel = this.#clock.after(BLOCK_MS, () => {
      this.#schedule();
      if (!this.flowing) return;
      const [length, from] = [BLOCK_MS * 16, this.delivered];
      const samples = this.sound ? samplesOf(this.sound, length, from) : counting(length, from);
      this.delivered += samples.length;
      this.sink?.audio({ samples, wallMs: this.#clock.wallMs(), silent: this.silent });
    });
  }
}

export function counting(length: number, from = 0) {
  return new Int16Array(length).map((_, index) => from + index);
}
