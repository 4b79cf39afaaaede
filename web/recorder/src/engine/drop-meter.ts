/** Audio that is merely late catches up within this time. */
const CATCH_UP_MS = 1000;
/** A browser may hold back nearly this much in its buffers, and lose none of it. */
const LEAST_DROP_MS = 400;
/** Five times what a poor audio clock drifts. */
const DRIFT = 0.0005;
/** So that the warning holds still while a device drops sound every few seconds. */
const OVERLOADED_FOR_MS = 30_000;

/**
 * A starved device drops sound in bits too small to notice one by one. This holds the count of
 * samples against the clock, and so finds what they add up to.
 */
export class DropMeter {
  /** How far behind the clock the audio was at each of the latest blocks. */
  #recent = onTime();
  #droppedAt = Number.NEGATIVE_INFINITY;
  #stalledUntil = Number.NEGATIVE_INFINITY;

  isOverloaded(now: number): boolean {
    return now - this.#droppedAt < OVERLOADED_FOR_MS;
  }

  /**
   * Takes in a block that ended at `atMs` and began `gapMs` after the one before, which may be
   * negative. Gives how much is now known to be lost, and counts that no more.
   */
  add(atMs: number, lengthMs: number, gapMs: number): number {
    const before = this.#recent.at(-1)?.behindMs ?? 0;
    this.#recent.push({ atMs, behindMs: Math.max(0, before + gapMs - lengthMs * DRIFT) });
    while ((this.#recent[1]?.atMs ?? atMs) < atMs - CATCH_UP_MS) this.#recent.shift();
    const leastMs = Math.min(...this.#recent.map(({ behindMs }) => behindMs));
    if (leastMs < LEAST_DROP_MS) return 0;
    for (const block of this.#recent) block.behindMs -= leastMs;
    this.#droppedAt = atMs;
    return leastMs;
  }

  /** The audio breaks off, so what is behind cannot catch up any more. Gives how much is lost. */
  settle(atMs: number): number {
    const behindMs = this.#recent.at(-1)?.behindMs ?? 0;
    if (behindMs < LEAST_DROP_MS) return 0;
    this.#recent = onTime();
    this.#droppedAt = atMs;
    return behindMs;
  }

  /** Takes in a stall that nothing explains. Alone it is a short sleep; says if it is overload. */
  stall(fromMs: number, untilMs: number): boolean {
    const isOverload = this.isOverloaded(fromMs) || fromMs - this.#stalledUntil < OVERLOADED_FOR_MS;
    this.#stalledUntil = untilMs;
    if (isOverload) this.#droppedAt = untilMs;
    return isOverload;
  }
}

function onTime(): { atMs: number; behindMs: number }[] {
  return [{ atMs: Number.NEGATIVE_INFINITY, behindMs: 0 }];
}
