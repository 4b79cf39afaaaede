/** How many periods of the lower rate the filter spans. More make its edge steeper. */
const SPAN = 48;
/** Of the lower rate's Nyquist frequency. The edge then ends where aliases would begin. */
const CUTOFF = 0.9;

/**
 * Changes a stream's sample rate with a windowed sinc filter. It runs on the audio thread, so it
 * allocates nothing once it is made.
 */
export class Resampler {
  readonly #emit: (sample: number) => void;
  /** Time is counted in ticks, of which a sample of either rate has a whole number. */
  readonly #inputTicks: number;
  readonly #outputTicks: number;
  /** One set of weights for each tick at which an output can fall between two inputs. */
  readonly #filters: Float32Array[];
  /** The latest inputs twice over, so that they can be read in one run. */
  readonly #history: Float32Array;
  #oldest = 0;
  #tick = 0;

  constructor(inputRate: number, outputRate: number, emit: (sample: number) => void) {
    const divisor = commonDivisor(inputRate, outputRate);
    const scale = Math.min(1, outputRate / inputRate);
    const taps = 2 * Math.ceil(SPAN / scale / 2);
    this.#emit = emit;
    this.#inputTicks = outputRate / divisor;
    this.#outputTicks = inputRate / divisor;
    this.#filters = Array.from({ length: this.#inputTicks }, (_, tick) =>
      lowPass(taps, scale * CUTOFF, tick / this.#inputTicks),
    );
    this.#history = new Float32Array(2 * taps);
  }

  push(sample: number): void {
    const history = this.#history;
    const taps = history.length / 2;
    history[this.#oldest] = sample;
    history[this.#oldest + taps] = sample;
    this.#oldest = (this.#oldest + 1) % taps;
    for (; this.#tick < this.#inputTicks; this.#tick += this.#outputTicks) {
      const weights = this.#filters[this.#tick];
      let sum = 0;
      for (let tap = 0; tap < taps; tap += 1) {
        sum += (history[this.#oldest + tap] ?? 0) * (weights?.[tap] ?? 0);
      }
      this.#emit(sum);
    }
    this.#tick -= this.#inputTicks;
  }
}

/** A sinc under a Blackman window, centred `shift` of a sample after the middle of the taps. */
function lowPass(taps: number, cutoff: number, shift: number): Float32Array {
  return Float32Array.from({ length: taps }, (_, tap) => {
    const distance = Math.PI * (tap + 1 - taps / 2 - shift);
    const angle = (2 * distance) / taps;
    const taper = 0.42 + 0.5 * Math.cos(angle) + 0.08 * Math.cos(2 * angle);
    return taper * (distance === 0 ? cutoff : Math.sin(cutoff * distance) / distance);
  });
}

function commonDivisor(a: number, b: number): number {
  return b === 0 ? a : commonDivisor(b, a % b);
}
