import type { Stamp } from "./entries.ts";
import type { Clock } from "./platform.ts";

/** Smaller steps back are jitter between the two clocks. */
const TOLERANCE_MS = 250;

/**
 * The device's date with its steps back taken out, for telling how long ago something was. Steps
 * forward stay in: where the monotonic clock stops during sleep, they look exactly like sleep.
 */
export class SteadyClock {
  readonly #clock: Clock;
  #skewMs = 0;
  #lastMs: number;
  #lastMonotonicMs: number;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#lastMs = clock.wallMs();
    this.#lastMonotonicMs = clock.monotonicMs();
  }

  now(): number {
    // The monotonic clock is read on both sides, so being suspended in between is not a jump.
    const leastMs = this.#lastMs + this.#clock.monotonicMs() - this.#lastMonotonicMs;
    const wallMs = this.#clock.wallMs();
    this.#lastMonotonicMs = this.#clock.monotonicMs();
    if (wallMs + this.#skewMs < leastMs - TOLERANCE_MS) this.#skewMs = leastMs - wallMs;
    this.#lastMs = wallMs + this.#skewMs;
    return this.#lastMs;
  }

  stamp(): Stamp {
    const steadyMs = this.now();
    return { steadyMs, wallMs: steadyMs - this.#skewMs };
  }

  /** Places a recent reading of the device's date. */
  fromWall(wallMs: number): number {
    const now = this.now();
    return Math.min(now, wallMs + this.#skewMs);
  }

  msSince(steadyMs: number): number {
    return Math.max(0, Math.round(this.now() - steadyMs));
  }

  /**
   * Carries on the clock of the page that wrote `stamp`. With no stamp left to agree with, it goes
   * back to the device's date, which is where every other tab starts.
   */
  follow(stamp: Stamp | undefined): void {
    const { steadyMs, wallMs } = this.stamp();
    const theirsMs = stamp && stamp.steadyMs + Math.max(0, wallMs - stamp.wallMs);
    this.#lastMs = theirsMs === undefined ? wallMs : Math.max(steadyMs, theirsMs);
    this.#skewMs = this.#lastMs - wallMs;
  }
}
