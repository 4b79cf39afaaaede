import type { Held } from "../state.ts";
import type { Problem } from "../wire.ts";
import type { Attempt, Outcome, Receipt } from "./client.ts";
import type { Context } from "./context.ts";
import type { ChunkEntry, Sendable } from "./entries.ts";
import { nextToSend } from "./queue.ts";
import { settleRefusal } from "./refusals.ts";
import { SendTurn } from "./send-turn.ts";
import { Uploader } from "./uploader.ts";

const MIN_TIMEOUT_MS = 3000;

/** This tab's recording. It is told the answer to every request, and picks out its own. */
export interface SendListener {
  readonly recordingId: string;
  accepted(entry: Sendable, receipt: Receipt): void;
  /** The sender waits for this before it sets audio aside, so that the last audio is included. */
  refused(entry: Sendable, problem: Problem): Promise<void>;
  held(held: Held): void;
}

/** Sends the outbox, one entry at a time, and deletes only what Ieum has acknowledged. */
export class Sender {
  held: Held | null = null;
  /** On the monotonic clock: when a chunk was last acknowledged. */
  acknowledgedAt = Number.NEGATIVE_INFINITY;

  readonly #context: Context;
  readonly #listener: () => SendListener | null;
  readonly #turn: SendTurn;
  readonly #uploader: Uploader;
  #running = false;
  #again = false;
  #hurried = false;
  #closed = false;
  #failures = 0;
  #timeouts = 0;
  #cancelBackoff: (() => void) | null = null;
  #request: AbortController | null = null;

  constructor(context: Context, listener: () => SendListener | null) {
    this.#context = context;
    this.#listener = listener;
    this.#turn = new SendTurn(context);
    this.#uploader = new Uploader(context);
  }

  /** Sends whatever is waiting. During a backoff, it does so when the backoff ends. */
  wake(): void {
    this.#again = true;
    if (!this.#running && !this.#cancelBackoff) void this.#run();
  }

  /** Like `wake`, but ends any backoff. */
  hurry(): void {
    this.#cancelBackoff?.();
    this.#cancelBackoff = null;
    this.#failures = 0;
    this.#hurried = true;
    this.wake();
  }

  /** Like `hurry`, but also aborts the request under way, whose connection may be dead. */
  retry(): void {
    this.#request?.abort();
    this.hurry();
  }

  close(): void {
    this.#closed = true;
    this.#cancelBackoff?.();
    this.#request?.abort();
  }

  async #run(): Promise<void> {
    this.#running = true;
    try {
      // Let the caller of `wake` finish its edits first.
      await null;
      while (this.#again && !this.#cancelBackoff && !this.#closed) {
        this.#again = false;
        await this.#takeTurn();
      }
    } finally {
      this.#running = false;
    }
  }

  async #takeTurn(): Promise<void> {
    const { outbox } = this.#context;
    const next = nextToSend(outbox.all(), this.#listener()?.recordingId);
    if (!next) return this.#setHeld(null);
    const turn = { stolen: false };
    const lock = await this.#turn.take(next, this.#listener() !== null, () => {
      turn.stolen = true;
    });
    if (!lock) return this.#setHeld(null);
    try {
      if (!outbox.storeFailing) await outbox.refresh();
      await this.#drain(turn);
      await outbox.settled();
    } finally {
      await lock.release();
    }
  }

  async #drain(turn: { readonly stolen: boolean }): Promise<void> {
    const { outbox } = this.#context;
    const unreadable = new Set<string>();
    const isReadable = ({ key }: ChunkEntry): boolean => {
      if (unreadable.size === 0 || outbox.holdsInMemory(key)) return true;
      return !outbox.storeFailing && !unreadable.has(key);
    };
    while (!turn.stolen && !this.#closed) {
      const next = nextToSend(outbox.all(), this.#listener()?.recordingId, isReadable);
      if (!next) return;
      // Wait until the chunk is stored as sealed. Otherwise, after a crash, recovery could seal its
      // frames into a different chunk with the same number as the one that the server has.
      await outbox.settled();
      if (!outbox.has(next.key)) continue;

      const entry = this.#asOfNow(next);
      const outcome = await this.#send(entry);
      if (outcome === "unreadable") unreadable.add(entry.key);
      else if (outcome === "gone") outbox.remove([entry]);
      else if (outcome.kind !== "held") await this.#settle(entry, outcome);
      else if (!this.#hurried) return this.#backOff(outcome.held, outcome.timedOut);
    }
  }

  /**
   * Marks the request that opens a capture as backlog if its recording is already over, so that it
   * does not take the lease from whoever records now.
   */
  #asOfNow(entry: Sendable): Sendable {
    if (entry.kind !== "open") return entry;
    const captures = this.#context.outbox.ofKind("capture");
    const live = captures.some((one) => one.recordingId === entry.recordingId && !one.closed);
    return live ? entry : { ...entry, backlog: true };
  }

  async #send(entry: Sendable): Promise<Outcome | "gone" | "unreadable"> {
    const { client, outbox, time } = this.#context;
    switch (entry.kind) {
      case "create":
        return client.create(entry, this.#attempt());
      case "open":
        return client.open(entry, time.msSince(entry.startedAt), this.#attempt());
      case "close":
        return client.close(entry, this.#attempt());
      case "end":
        return client.end(entry, time.msSince(entry.written.steadyMs), this.#attempt());
      case "note":
        return client.note(entry, time.msSince(entry.written.steadyMs), this.#attempt());
      case "chunk": {
        const pcm = await outbox.readAudio(entry.key).catch(() => null);
        if (pcm === null) return "unreadable";
        return pcm ? this.#uploader.upload(entry, pcm, this.#attempt()) : "gone";
      }
    }
  }

  /** Time-outs in a row get longer, so that a chunk gets through even the slowest link. */
  #attempt(): Attempt {
    const baseMs = Math.max(this.#context.durations.lease_ms / 2, MIN_TIMEOUT_MS);
    this.#hurried = false;
    this.#request = new AbortController();
    if (this.#closed) this.#request.abort();
    return { timeoutMs: baseMs * 2 ** Math.min(this.#timeouts, 3), signal: this.#request.signal };
  }

  async #settle(entry: Sendable, outcome: Exclude<Outcome, { kind: "held" }>): Promise<void> {
    this.#failures = 0;
    this.#timeouts = Math.max(0, this.#timeouts - 1);
    this.#setHeld(null);
    if (outcome.kind === "refused") {
      await this.#listener()?.refused(entry, outcome.problem);
      settleRefusal(this.#context, entry, outcome.problem);
      return;
    }
    if (entry.kind === "chunk") this.acknowledgedAt = this.#context.platform.clock.monotonicMs();
    if (outcome.answer.upload) this.#uploader.way = outcome.answer.upload;
    this.#context.outbox.remove([entry]);
    this.#listener()?.accepted(entry, outcome.answer);
  }

  #backOff(held: Held, timedOut = false): void {
    if (this.#closed) return;
    const { durations, platform } = this.#context;
    const ceilingMs = Math.min(
      (durations.poll_ms / 3) * 2 ** this.#failures,
      durations.lease_ms / 3,
    );
    this.#failures += 1;
    if (timedOut) this.#timeouts = Math.min(this.#timeouts + 1, 4);
    this.#cancelBackoff = platform.clock.after((ceilingMs * (1 + platform.random())) / 2, () => {
      this.#cancelBackoff = null;
      this.wake();
    });
    this.#setHeld(held);
    this.#listener()?.held(held);
  }

  #setHeld(held: Held | null): void {
    if (held === this.held) return;
    this.held = held;
    this.#context.changed();
  }
}
