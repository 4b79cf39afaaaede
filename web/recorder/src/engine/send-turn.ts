import { type Context, lockNames } from "./context.ts";
import type { Sendable } from "./entries.ts";
import type { Lock } from "./platform.ts";

/**
 * Decides which tab sends. The recording tab always does, since the answers concern it. Another
 * tab waits, until it has seen no sign of life for a whole lease: a frozen tab keeps its locks.
 * Every request can be repeated, so two tabs that overlap do no harm.
 */
export class SendTurn {
  readonly #context: Context;
  #lastSeen: { sign: string; atMs: number } | null = null;

  constructor(context: Context) {
    this.#context = context;
  }

  async take(next: Sendable, recordsHere: boolean, onStolen: () => void): Promise<Lock | null> {
    const { outbox, platform, durations, userId } = this.#context;
    const name = lockNames.send(userId);
    if (recordsHere) return platform.locks.steal(name, onStolen);

    const live = outbox.ofKind("capture").filter((capture) => !capture.closed);
    // What is only in this tab's memory, the recording tab cannot send.
    if (live.length === 0 || outbox.reduced) {
      const lock = await platform.locks.tryAcquire(name, onStolen);
      if (lock) {
        this.#lastSeen = null;
        return lock;
      }
    }
    const sign = [next.key, ...live.map((capture) => capture.end)].join();
    const nowMs = platform.clock.monotonicMs();
    if (this.#lastSeen?.sign !== sign) this.#lastSeen = { sign, atMs: nowMs };
    if (nowMs - this.#lastSeen.atMs < durations.lease_ms) return null;
    return platform.locks.steal(name, onStolen);
  }
}
