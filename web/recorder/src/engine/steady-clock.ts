import type { Stamp } from "./entries.ts";
import type { Clock } from "./platform.ts";

/** A step back of less than this is only jitter between the date and the monotonic clock. */
const TOLERANCE_MS = 250;
/**
 * No device sleeps this long, so a larger step forward means that the date was wrong, as after a
 * flat battery. The server accepts ages of up to twice this.
 */
const FIVE_YEARS_MS = 5 * 365 * 86_400_000;

/**
 * A clock that never goes back, for telling how long ago something happened.
 *
 * It runs with the device's date, but ignores a step back, as when the user corrects the time. It
 * does follow a step forward: on a device whose monotonic clock stops during sleep, that looks
 * exactly like sleep, and time spent asleep has to count.
 */
export class SteadyClock {
  readonly #clock: Clock;
  #skewMs = 0;
  #lastMs: number;
  #lastMonotonicMs: number;
  #lastFollow: Stamp;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#lastMs = clock.wallMs();
    this.#lastMonotonicMs = clock.monotonicMs();
    this.#lastFollow = { steadyMs: this.#lastMs, wallMs: this.#lastMs };
  }

  now(): number {
    // The monotonic clock is read before and after the date. If the page is suspended between the
    // readings, that must not look like a step back of the date.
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

  /** Converts a recent reading of the device's date to this clock's time. */
  fromWall(wallMs: number): number {
    const now = this.now();
    return now - plausible(now - (wallMs + this.#skewMs));
  }

  msSince(steadyMs: number): number {
    return Math.min(Math.max(0, Math.round(this.now() - steadyMs)), 2 * FIVE_YEARS_MS);
  }

  /**
   * Sets this clock to agree with the page that wrote `stamp`, the newest one in the outbox, so
   * that the times which that page stored mean the same here.
   *
   * With no stamp, the clock returns to the device's date, where every new tab starts.
   * `neverEmptied` says that the outbox has not been empty since this page last read it, so no
   * other tab can have reset its clock in that way.
   */
  follow(stamp: Stamp | undefined, neverEmptied: boolean): void {
    const now = this.stamp();
    const { steadyMs, wallMs } = now;
    if (!stamp) {
      this.#lastMs = wallMs;
    } else if (neverEmptied) {
      const theirsMs = stamp.steadyMs + plausible(wallMs - stamp.wallMs);
      // If the date has stepped back since the stamp, this page's own time is the later one.
      this.#lastMs = theirsMs + plausible(steadyMs - theirsMs);
    } else {
      this.#lastMs = stamp.steadyMs + this.#ageOf(stamp, now);
    }
    this.#skewMs = this.#lastMs - wallMs;
    this.#lastFollow = { steadyMs: this.#lastMs, wallMs };
  }

  /**
   * How long ago `stamp` was written, going by the device's date. If the date has stepped since,
   * this is the time since the last `follow`, less the time from that call to the stamp.
   */
  #ageOf(stamp: Stamp, now: Stamp): number {
    const byDateMs = now.wallMs - stamp.wallMs;
    if (!isStep(byDateMs)) return plausible(byDateMs);
    const sinceFollowMs = now.steadyMs - this.#lastFollow.steadyMs;
    const followToStampMs = plausible(stamp.wallMs - this.#lastFollow.wallMs);
    return plausible(sinceFollowMs - followToStampMs);
  }
}

/** Whether an elapsed time is impossible, which means that the device's date was changed. */
function isStep(elapsedMs: number): boolean {
  return elapsedMs < -TOLERANCE_MS || elapsedMs > FIVE_YEARS_MS;
}

/** The elapsed time, or 0 if it is negative or impossibly long. */
function plausible(elapsedMs: number): number {
  return elapsedMs > 0 && elapsedMs <= FIVE_YEARS_MS ? elapsedMs : 0;
}
