import { SAMPLES_PER_MS } from "./entries.ts";

export const SLICE_MS = 16;
const SLICE_SAMPLES = SLICE_MS * SAMPLES_PER_MS;
const SMOOTHING_SLICES = 4;
/** The noise floor is the lowest level of the last two seconds. */
const FLOOR_SLICES = 125;
/** Levels are powers, so this is 6 dB. Steady noise stays within it. */
const RISE = 4;
/** A sound 23 dB under the recent peak is a breath, an echo or a rustle. */
const UNDER_PEAK = 200;
/** About 1.4 dB a second, so that a quiet speaker is heard after a loud one. */
const PEAK_DECAY = 0.995;
/** Above the rounding noise of 16 bits, which would stand out from exact zeros. */
const LEAST_LEVEL = 4;
/** Anything shorter is a click. */
const LEAST_SLICES = 6;

/**
 * `steady` is a sound that has become the noise floor with no fall in level, as when a fan starts.
 * What came before it was not speech either.
 */
export type Sound = "speech" | "quiet" | "steady";

/** Tells speech from quiet by level alone. Only ratios count, so the microphone's gain does not. */
export class SpeechMeter {
  #rumble = 0;
  #rumbleLeft = 0;
  #band = 0;
  #energy = 0;
  #samples = 0;
  readonly #powers: number[] = [];
  readonly #levels: number[] = [];
  #peak = 0;
  #loudSlices = 0;

  /** Judges each slice that these samples complete. */
  hear(samples: Int16Array): Sound[] {
    const sounds: Sound[] = [];
    for (const sample of samples) {
      this.#energy += this.#filter(sample) ** 2;
      this.#samples += 1;
      if (this.#samples < SLICE_SAMPLES) continue;
      sounds.push(this.#judge(this.#energy / SLICE_SAMPLES));
      this.#energy = 0;
      this.#samples = 0;
    }
    return sounds;
  }

  /** Keeps about 250 Hz to 2 kHz, where rumble, hum and hiss are weak. */
  #filter(sample: number): number {
    this.#rumble += 0.08 * (sample - this.#rumble);
    const once = sample - this.#rumble;
    this.#rumbleLeft += 0.08 * (once - this.#rumbleLeft);
    this.#band += 0.5 * (once - this.#rumbleLeft - this.#band);
    return this.#band;
  }

  #judge(power: number): Sound {
    remember(this.#powers, power, SMOOTHING_SLICES);
    const level = this.#powers.reduce((sum, one) => sum + one) / this.#powers.length;
    remember(this.#levels, level, FLOOR_SLICES);
    const floor = Math.min(...this.#levels);
    this.#peak = Math.max(level, this.#peak * PEAK_DECAY);
    const isLoud = level > Math.max(floor * RISE, this.#peak / UNDER_PEAK, LEAST_LEVEL);
    this.#loudSlices = isLoud ? this.#loudSlices + 1 : 0;
    if (this.#loudSlices >= LEAST_SLICES) return "speech";
    return this.#peak < floor * RISE ? "steady" : "quiet";
  }
}

function remember(history: number[], value: number, most: number): void {
  if (history.push(value) > most) history.shift();
}
