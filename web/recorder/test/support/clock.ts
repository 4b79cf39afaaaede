import type { Clock } from "../../src/engine/index.ts";

/** Real time, moved by hand. */
export class FakeClock {
  nowMs = 0;
  /** What the device's date is off by. */
  dateErrorMs = 1_800_000_000_000;
  #sleptMs = 0;
  #timers = new Set<{ atMs: number; callback: () => void }>();

  /** One page's view, which goes dead with the page. */
  forPage(alive: () => boolean): Clock {
    const loadedMs = this.nowMs - this.#sleptMs;
    return {
      wallMs: () => this.nowMs + this.dateErrorMs,
      monotonicMs: () => this.nowMs - this.#sleptMs - loadedMs,
      after: (delayMs, callback) => this.after(delayMs, () => alive() && callback()),
    };
  }

  after(delayMs: number, callback: () => void) {
    const timer = { atMs: this.nowMs + delayMs, callback };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  async advance(durationMs: number) {
    const untilMs = this.nowMs + durationMs;
    for (;;) {
      await new Promise(setImmediate);
      const [next] = [...this.#timers].sort((a, b) => a.atMs - b.atMs);
      if (!next || next.atMs > untilMs) break;
      this.#timers.delete(next);
      this.nowMs = next.atMs;
      next.callback();
    }
    this.nowMs = untilMs;
  }

  /** Only the date moves on, as on a Mac or on Linux. */
  sleep(durationMs: number) {
    this.nowMs += durationMs;
    this.#sleptMs += durationMs;
    for (const timer of this.#timers) timer.atMs += durationMs;
  }
}
