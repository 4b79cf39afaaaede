import type { StopCause } from "../state.ts";
import type { CloseReason } from "../wire.ts";
import { CaptureWriter, type NewCapture } from "./capture-writer.ts";
import type { Context } from "./context.ts";
import { DropMeter } from "./drop-meter.ts";
import { SAMPLES_PER_MS } from "./entries.ts";

/** Audio that is later than this has a hole before it. */
const STALL_MS = 1000;
/** A later capture's place is only known roughly, and a chunk past the limit is refused whole. */
const LIMIT_MARGIN_MS = 100;

/** How much can still be recorded from `offsetMs` on. */
export function roomMs({ durations }: Context, offsetMs: number): number {
  return durations.max_recording_ms - offsetMs - (offsetMs > 0 ? LIMIT_MARGIN_MS : 0);
}

/**
 * Puts one recording's audio in its place in time. Positions run on the audio clock; the steady
 * clock only measures what is missing, which becomes holes or, after sleep, a new capture.
 */
export class Track {
  writer: CaptureWriter;

  readonly #context: Context;
  readonly #capture: NewCapture;
  readonly #drops = new DropMeter();
  #closedByServer = false;
  #lastAudioAt: number;
  /** Since the last audio: what became of the input, and how long this page stood still. */
  #stalled = false;
  #lostAt: number | null = null;
  #lastAwakeAt: number;
  #longestStillMs = 0;

  constructor(context: Context, capture: NewCapture, replaces?: string) {
    this.#context = context;
    this.#capture = capture;
    this.writer = CaptureWriter.open(context, capture, replaces);
    this.#lastAudioAt = capture.startedAt;
    this.#lastAwakeAt = capture.startedAt;
  }

  /** It keeps moving while the microphone is away. */
  get elapsedMs(): number {
    const awayMs = this.#inputFailed ? this.#lastAwakeAt - this.#lastAudioAt : 0;
    return Math.round(this.writer.offsetMs + this.writer.position / SAMPLES_PER_MS + awayMs);
  }

  get overloaded(): boolean {
    return this.#drops.isOverloaded(this.#lastAudioAt);
  }

  /** `endedAt` is the last sample's time. Says why the recording must stop, if it must. */
  add(samples: Int16Array, endedAt: number, stopping: boolean): StopCause | null {
    const startedAt = endedAt - samples.length / SAMPLES_PER_MS;
    const gapMs = startedAt - this.#lastAudioAt;
    // A loss explains no gap before audio that is older than it.
    if (this.#lostAt !== null && startedAt < this.#lostAt) this.#lostAt = null;
    if (this.#slept(startedAt)) {
      if (stopping) return null;
      if (this.#isInterruption(gapMs)) return { code: "slept", durationMs: Math.round(gapMs) };
      if (this.#samplesIn(gapMs) >= this.#room()) return { code: "length_limit" };
      this.#goOnAfterSleep(startedAt);
    } else if (gapMs > STALL_MS || (this.#lostAt !== null && gapMs > 250)) {
      this.#markDropped(this.#drops.settle(this.#lastAudioAt));
      const isOverload = !this.#inputFailed && this.#drops.stall(this.#lastAudioAt, startedAt);
      const cause = this.#inputFailed ? "microphone" : isOverload ? "overloaded" : "sleep";
      // With no chunk after it, the hole would be a tail, which is blamed on the microphone.
      const isLast = this.#samplesIn(gapMs) >= this.#room();
      if (isLast && cause !== "microphone") return { code: "length_limit" };
      this.writer.skip(this.#samplesIn(gapMs), cause);
    } else {
      if (this.#closedByServer && !stopping) this.#goOnAfterOutage();
      this.#markDropped(this.#drops.add(endedAt, endedAt - startedAt, gapMs));
    }
    this.writer.append(samples.subarray(0, this.#room()));
    this.#lastAudioAt = endedAt;
    this.#lastAwakeAt = endedAt;
    this.#longestStillMs = 0;
    this.#forgetFailure();
    return this.#room() === 0 ? { code: "length_limit" } : null;
  }

  /** The server gave this capture up for silent. If audio keeps coming, a new one takes it. */
  closedByServer(): void {
    this.#closedByServer = true;
  }

  inputStalled(): void {
    this.#stalled = true;
  }

  inputLost(at: number): void {
    this.#lostAt ??= at;
  }

  /** Called now and then while no audio arrives. Says why the recording must stop, if it must. */
  idle(now: number): StopCause | null {
    this.writer.flush();
    this.#awake(now);
    const gapMs = now - this.#lastAudioAt;
    if (this.#slept(now) && this.#isInterruption(gapMs)) {
      return { code: "slept", durationMs: Math.round(gapMs) };
    }
    return this.#samplesIn(gapMs) >= this.#room() ? { code: "length_limit" } : null;
  }

  /** Accounts for the time since the last audio. Gives how long of it was sleep, if any. */
  close(reason: CloseReason, now: number): number | null {
    const gapMs = now - this.#lastAudioAt;
    const slept = this.#slept(now);
    const stalled = gapMs > STALL_MS;
    if (!this.writer.isBetweenChunks) this.#markDropped(this.#drops.settle(this.#lastAudioAt));
    // A leaving page's beacon has given the reason already, so a tail would not pass for sleep.
    if (reason === "left" || (slept && this.#isInterruption(gapMs))) {
      this.writer.close("interrupted");
    } else if (slept || (stalled && !this.#inputFailed && reason === "interrupted")) {
      this.writer.skip(this.#samplesIn(gapMs), "sleep");
      this.writer.close("sleep");
    } else {
      // The server blames any other declared tail on the microphone. Undeclared, it is pause.
      if (stalled && this.#inputFailed) this.writer.skip(this.#samplesIn(gapMs), "microphone");
      this.writer.close(reason);
    }
    this.#forgetFailure();
    return slept ? Math.round(gapMs) : null;
  }

  get #inputFailed(): boolean {
    return this.#stalled || this.#lostAt !== null;
  }

  #forgetFailure(): void {
    this.#stalled = false;
    this.#lostAt = null;
  }

  #goOnAfterSleep(startedAt: number): void {
    const durationMs = this.close("sleep", startedAt) ?? 0;
    this.#replaceCapture(startedAt);
    this.#context.notice(this.#capture.meetingId, { kind: "slept", durationMs });
  }

  /** The new capture begins at the sample where the old one ends. */
  #goOnAfterOutage(): void {
    this.writer.close("interrupted");
    this.#replaceCapture(this.#lastAudioAt);
  }

  /** The server refuses it if the meeting has ended, or another capture has started since. */
  #replaceCapture(startedAt: number): void {
    const capture = { ...this.#capture, startedAt, offsetMs: this.elapsedMs };
    this.writer = CaptureWriter.open(this.#context, capture, this.writer.captureId);
    this.#closedByServer = false;
  }

  #markDropped(durationMs: number): void {
    const samples = this.#samplesIn(Math.round(durationMs));
    // Audio must follow it, or it would be a tail.
    if (samples > 0 && samples < this.#room()) this.writer.delay(samples, "overloaded");
  }

  /** A microphone that is known to be gone explains the gap, as long as the page kept running. */
  #slept(now: number): boolean {
    this.#awake(now);
    const gapMs = this.#lostAt === null ? now - this.#lastAudioAt : this.#longestStillMs;
    return gapMs > this.#context.durations.sleep_after_ms;
  }

  #awake(now: number): void {
    this.#longestStillMs = Math.max(this.#longestStillMs, now - this.#lastAwakeAt);
    this.#lastAwakeAt = Math.max(this.#lastAwakeAt, now);
  }

  #isInterruption(gapMs: number): boolean {
    return gapMs > this.#context.durations.interrupt_after_ms;
  }

  /** Never more than there is room for. */
  #samplesIn(durationMs: number): number {
    return Math.min(Math.round(durationMs * SAMPLES_PER_MS), this.#room());
  }

  /** In samples. */
  #room(): number {
    const limit = Math.floor(roomMs(this.#context, this.writer.offsetMs) * SAMPLES_PER_MS);
    return Math.max(0, limit - this.writer.position);
  }
}
