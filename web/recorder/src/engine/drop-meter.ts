/** Audio that is merely late catches up within this time. */
const CATCH_UP_MS = 1000;
/** A browser may hold back nearly this much in its buffers, and lose none of it. */
const LEAST_DROP_MS = 400;
/**
 * The share by which audio may lag the clock and count as whole: five times a poor clock's drift.
 */
const DRIFT = 0.0005;
/** How long the warning lasts, so that it does not flicker while sound drops every few seconds. */
const OVERLOADED_FOR_MS = 30_000;

/**
 * Measures the sound that an overloaded device drops. Each drop is too small to notice, so this
 * compares the count of samples with the clock to find what they add up to.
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
   * Records a block that ended at `atMs` and began `gapMs` (possibly negative) after the one
   * before. Returns the milliseconds that are now known to be lost. Each loss is returned only
   * once.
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

  /**
   * Call it when the audio breaks off, so that late audio cannot catch up. Returns the loss in ms.
   */
  settle(atMs: number): number {
    const behindMs = this.#recent.at(-1)?.behindMs ?? 0;
    if (behindMs < LEAST_DROP_MS) return 0;
    this.#recent = onTime();
    this.#droppedAt = atMs;
    return behindMs;
  }

  /**
   * Records a gap with no known cause, and returns whether overload is to blame. A gap by itself
   * counts as a short sleep, and one that closely follows another or a drop counts as overload.
   */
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
