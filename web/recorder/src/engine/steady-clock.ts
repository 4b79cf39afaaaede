import type { Stamp } from "./entries.ts";
import type { Clock } from "./platform.ts";

/** Smaller steps back are jitter between the two clocks. */
const TOLERANCE_MS = 250;
/** No sleep is this long: the date was wrong, as after a flat battery. The server takes twice it. */
const FIVE_YEARS_MS = 5 * 365 * 86_400_000;

/**
 * The device's date with its steps back taken out, for telling how long ago something was. Steps
 * forward stay in: where the monotonic clock stops during sleep, they look exactly like sleep.
 */
export class SteadyClock {
  readonly #clock: Clock;
  #skewMs = 0;
  #lastMs: number;
  #lastMonotonicMs: number;
  #lastLook: Stamp;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#lastMs = clock.wallMs();
    this.#lastMonotonicMs = clock.monotonicMs();
    this.#lastLook = { steadyMs: this.#lastMs, wallMs: this.#lastMs };
  }

  now(): number {
    // The monotonic clock is read on both sides, so being suspended in between is not a jump.
    const leastMs = this.#lastMs + this.#clock.monotonicMs() - this.#lastMonotonicMs;
    const wallMs = this.#clock.wallMs();
    this.#lastMonotonicMs = this.#clock.monotonicMs();
    const stepMs = wallMs + this.#skewMs - leastMs;
    if (isStep(stepMs)) this.#skewMs -= stepMs;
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
    return now - plausible(now - (wallMs + this.#skewMs));
  }

  msSince(steadyMs: number): number {
    return Math.min(Math.max(0, Math.round(this.now() - steadyMs)), 2 * FIVE_YEARS_MS);
  }

  /**
   * Carries on the clock of the page that wrote `stamp`. With no stamp left to agree with, it goes
   * back to the device's date, which is where every other tab starts. `inStep` says that no tab can
   * have gone back so since this one last looked.
   */
  follow(stamp: Stamp | undefined, inStep: boolean): void {
    const now = this.stamp();
    const { steadyMs, wallMs } = now;
    if (!stamp) {
      this.#lastMs = wallMs;
    } else if (inStep) {
      const theirsMs = stamp.steadyMs + plausible(wallMs - stamp.wallMs);
      // This page is ahead if it has seen a step back since.
      this.#lastMs = theirsMs + plausible(steadyMs - theirsMs);
    } else {
      this.#lastMs = stamp.steadyMs + this.#ageOf(stamp, now);
    }
    this.#skewMs = this.#lastMs - wallMs;
    this.#lastLook = { steadyMs: this.#lastMs, wallMs };
  }

  /** By the date, unless that has stepped since: then by the date as it ran from the last look. */
  #ageOf(stamp: Stamp, now: Stamp): number {
    const byDateMs = now.wallMs - stamp.wallMs;
    if (!isStep(byDateMs)) return plausible(byDateMs);
    const sinceLookMs = now.steadyMs - this.#lastLook.steadyMs;
    const lookToStampMs = plausible(stamp.wallMs - this.#lastLook.wallMs);
    return plausible(sinceLookMs - lookToStampMs);
  }
}

/** Only a change of the date explains that this much time has passed. */
function isStep(elapsedMs: number): boolean {
  return elapsedMs < -TOLERANCE_MS || elapsedMs > FIVE_YEARS_MS;
}

/** A time that cannot have passed counts as none. */
function plausible(elapsedMs: number): number {
  return elapsedMs > 0 && elapsedMs <= FIVE_YEARS_MS ? elapsedMs : 0;
}
