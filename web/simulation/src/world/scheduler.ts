import { setImmediate as promisesSettled } from "node:timers/promises";

type Task = () => unknown;

/**
 * Real time, made up. One task runs at a time, and whatever it sets off runs to a standstill before
 * the next, so nothing depends on how long the machine or the server takes.
 */
export class Scheduler {
  nowMs = 0;

  /** The next one is last. */
  readonly #queue: { atMs: number; task: Task }[] = [];
  #failure: { error: unknown } | null = null;

  /** A task that talks to the server returns its promise, and time waits for it. */
  after(delayMs: number, task: Task): void {
    const atMs = this.nowMs + Math.max(0, Math.ceil(delayMs));
    const index = this.#queue.findLastIndex((queued) => queued.atMs > atMs) + 1;
    this.#queue.splice(index, 0, { atMs, task });
  }

  /** For what goes on beside the tasks. If it rejects, so does the run. */
  watch(promise: Promise<unknown>): void {
    promise.catch((error: unknown) => {
      this.#failure ??= { error };
    });
  }

  async run(durationMs: number): Promise<void> {
    const untilMs = this.nowMs + durationMs;
    for (;;) {
      await promisesSettled();
      if (this.#failure) throw this.#failure.error;
      const next = this.#queue.at(-1);
      if (!next || next.atMs > untilMs) break;
      this.#queue.pop();
      this.nowMs = next.atMs;
      await next.task();
    }
    this.nowMs = untilMs;
  }

  /** Says whether it came true in time. */
  async runUntil(isDone: () => boolean, limitMs: number): Promise<boolean> {
    const untilMs = this.nowMs + limitMs;
    while (!isDone() && this.nowMs < untilMs) await this.run(500);
    return isDone();
  }
}
