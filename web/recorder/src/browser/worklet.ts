/** Runs on the audio thread: mixes microphone and shared sound, and hands them to the worker. */

import type { FromWorklet, ToWorklet } from "./messages.ts";
import { Resampler } from "./resampler.ts";

declare const sampleRate: number;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: new () => unknown): void;

const STORED_RATE = 16_000;
/** A quarter of a frame, so that no frame waits for a block to fill. */
const BLOCK_SAMPLES = 1000;
/** The audio thread works in bursts, but closer together than this. */
const GAP_MS = 250;

class Tap extends AudioWorkletProcessor {
  #worker: MessagePort | null = null;
  /** The worker's port comes by a message, and the first sound can be quicker. */
  readonly #early: FromWorklet[] = [];
  #finished = false;
  readonly #block = new Int16Array(BLOCK_SAMPLES);
  #filled = 0;
  #energy = 0;
  #silent = true;
  #wallMs = 0;
  readonly #resampler =
    sampleRate === STORED_RATE
      ? null
      : new Resampler(sampleRate, STORED_RATE, (sample) => this.#add(sample));

  constructor() {
    super();
    this.port.onmessage = ({ data: worker }: MessageEvent<MessagePort>) => {
      this.#worker = worker;
      for (const block of this.#early.splice(0)) worker.postMessage(block);
      worker.onmessage = ({ data }: MessageEvent<ToWorklet>) => {
        this.#send();
        if (data === "flush") return;
        this.#finished = true;
        worker.postMessage("finished" satisfies FromWorklet);
      };
    };
  }

  /** An input with nothing connected has no channel. */
  process(inputs: Float32Array[][]): boolean {
    if (this.#finished) return false;
    const microphone = inputs[0]?.[0];
    const shared = inputs[1]?.[0];
    const length = (microphone ?? shared)?.length ?? 0;
    const wallMs = Date.now();
    // Samples from before a gap must not take the time of those after it.
    if (length === 0 || wallMs - this.#wallMs > GAP_MS) this.#send();
    this.#wallMs = wallMs;
    for (let index = 0; index < length; index += 1) {
      const voice = microphone?.[index] ?? 0;
      const mixed = voice + (shared?.[index] ?? 0);
      if (voice !== 0) this.#silent = false;
      if (this.#resampler) this.#resampler.push(mixed);
      else this.#add(mixed);
    }
    return true;
  }

  #add(value: number): void {
    const sample = Math.max(-1, Math.min(1, value));
    this.#energy += sample * sample;
    this.#block[this.#filled] = Math.round(sample * 32767);
    this.#filled += 1;
    if (this.#filled === BLOCK_SAMPLES) this.#send();
  }

  #send(): void {
    if (this.#filled === 0) return;
    const samples = this.#block.slice(0, this.#filled);
    const block: FromWorklet = { samples, wallMs: this.#wallMs, silent: this.#silent };
    // Copied: a transfer leaves objects in Chromium that this thread seldom collects.
    if (this.#worker) this.#worker.postMessage(block);
    else this.#early.push(block);
    const decibels = 10 * Math.log10(this.#energy / this.#filled);
    this.port.postMessage(Math.max(0, 1 + decibels / 60));
    this.#filled = 0;
    this.#energy = 0;
    this.#silent = true;
  }
}

registerProcessor("ieum-tap", Tap);
