import { type Context, lockNames } from "./context.ts";
import type { Sendable } from "./entries.ts";
import type { Lock } from "./platform.ts";

/**
 * Decides which tab sends the outbox.
 *
 * The recording tab always may, since it needs the server's answers. Another tab leaves the sending
 * to it, and steals the lock only after seeing no progress for the length of a lease, because a
 * frozen tab keeps its locks. Every request can be repeated, so it does no harm if two tabs
 * overlap.
 */
export class SendTurn {
  readonly #context: Context;
  #lastSeen: { progress: string; atMs: number } | null = null;

  constructor(context: Context) {
    this.#context = context;
  }

  async take(next: Sendable, recordsHere: boolean, onStolen: () => void): Promise<Lock | null> {
    const { outbox, platform, durations, userId } = this.#context;
    const name = lockNames.send(userId);
    if (recordsHere) return platform.locks.steal(name, onStolen);

    const live = outbox.ofKind("capture").filter((capture) => !capture.closed);
    // While the store fails, entries in this tab's memory can be sent by no other tab.
    if (live.length === 0 || outbox.storeFailing) {
      const lock = await platform.locks.tryAcquire(name, onStolen);
      if (lock) {
        this.#lastSeen = null;
        return lock;
      }
    }
    const progress = [next.key, ...live.map((capture) => capture.end)].join();
    const nowMs = platform.clock.monotonicMs();
    if (this.#lastSeen?.progress !== progress) this.#lastSeen = { progress, atMs: nowMs };
    if (nowMs - this.#lastSeen.atMs < durations.lease_ms) return null;
    return platform.locks.steal(name, onStolen);
  }
}
