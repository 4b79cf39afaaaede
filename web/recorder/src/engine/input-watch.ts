import type { InputState } from "../state.ts";
import type { Durations } from "../wire.ts";
import { SAMPLES_PER_MS } from "./entries.ts";
import type { AudioBlock } from "./platform.ts";

/** Counted in checks, not in time: after sleep, audio gets a chance to come back by itself. */
const CHECKS_BEFORE_RESTART = 3;

/** Judges the health of the input from what the source says and what it delivers. */
export class InputWatch {
  /** The state that the source last reported. */
  reported: Exclude<InputState, "silent"> = "ok";

  readonly #durations: Durations;
  #zeroSamples = 0;
  #heard = false;
  #quietChecks = 0;

  constructor(durations: Durations) {
    this.#durations = durations;
  }

  get state(): InputState {
    if (this.reported !== "ok") return this.reported;
    if (this.#quietChecks >= CHECKS_BEFORE_RESTART) return "lost";
    const silent = this.#zeroSamples >= this.#durations.silent_input_ms * SAMPLES_PER_MS;
    return silent ? "silent" : "ok";
  }

  audio({ samples, silent }: AudioBlock): void {
    this.#zeroSamples = silent ? this.#zeroSamples + samples.length : 0;
    this.#heard = true;
    this.#quietChecks = 0;
  }

  /** Whether audio has arrived since the last check and, if not, whether to restart the source. */
  check(): "flowing" | "quiet" | "stalled" {
    const heard = this.#heard;
    this.#heard = false;
    if (heard) return "flowing";
    this.#quietChecks += 1;
    return this.#quietChecks % CHECKS_BEFORE_RESTART === 0 ? "stalled" : "quiet";
  }
}
