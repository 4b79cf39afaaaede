import type { StopCause } from "../state.ts";
import type { CloseReason } from "../wire.ts";
import { CaptureWriter, type NewCapture } from "./capture-writer.ts";
import type { Context } from "./context.ts";
import { DropMeter } from "./drop-meter.ts";
import { SAMPLES_PER_MS } from "./entries.ts";

/** When a block of audio starts this long after the last one ended, the gap becomes a hole. */
const STALL_MS = 1000;
/**
 * Captures after the first stop this far short of the length limit. The page knows their offset
 * only roughly, and the server refuses the whole of a chunk that passes the limit.
 */
const LIMIT_MARGIN_MS = 100;

/** How much can still be recorded from `offsetMs` on. */
export function roomMs({ durations }: Context, offsetMs: number): number {
  return durations.max_recording_ms - offsetMs - (offsetMs > 0 ? LIMIT_MARGIN_MS : 0);
}

/**
 * Places one recording's audio in time.
 *
 * A position is a count of samples. The steady clock only measures the time for which no audio
 * came. A short gap becomes a hole in the capture, and after a longer sleep a new capture begins. A
 * hole at the very end of a capture is called its tail.
 */
export class Track {
  writer: CaptureWriter;

  readonly #context: Context;
  readonly #capture: NewCapture;
  readonly #drops = new DropMeter();
  #closedByServer = false;
  #lastAudioAt: number;
  /**
   * These four cover the time since the last audio: whether the input stalled or was lost, when
   * this page last ran, and the longest time for which it did not run.
   */
  #stalled = false;
  #lostAt: number | null = null;
  #lastAwakeAt: number;
  #longestFrozenMs = 0;

  constructor(context: Context, capture: NewCapture, replaces?: string) {
    this.#context = context;
    this.#capture = capture;
    this.writer = CaptureWriter.open(context, capture, replaces);
    this.#lastAudioAt = capture.startedAt;
    this.#lastAwakeAt = capture.startedAt;
  }

  /** The position on the meeting's timeline. It keeps moving while the microphone is lost. */
  get elapsedMs(): number {
    const awayMs = this.#inputFailed ? this.#lastAwakeAt - this.#lastAudioAt : 0;
    return Math.round(this.writer.offsetMs + this.writer.position / SAMPLES_PER_MS + awayMs);
  }

  get overloaded(): boolean {
    return this.#drops.isOverloaded(this.#lastAudioAt);
  }

  /**
   * Adds a block of audio whose last sample was at `endedAt`. Returns a cause if recording must
   * stop.
   */
  add(samples: Int16Array, endedAt: number, stopping: boolean): StopCause | null {
    const startedAt = endedAt - samples.length / SAMPLES_PER_MS;
    const gapMs = startedAt - this.#lastAudioAt;
    // This audio is from before the microphone was lost, so the loss did not cause its gap.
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
      // A hole that reaches the length limit would be a tail, for which the server would wrongly
      // blame the microphone.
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
    this.#longestFrozenMs = 0;
    this.#forgetFailure();
    return this.#room() === 0 ? { code: "length_limit" } : null;
  }

  /** The server closed this capture, having heard nothing of it. Further audio opens a new one. */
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

  /**
   * Closes the capture, and accounts for the time since the last audio. Returns how long the device
   * slept in that time, or null if it did not.
   */
  close(reason: CloseReason, now: number): number | null {
    const gapMs = now - this.#lastAudioAt;
    const slept = this.#slept(now);
    const stalled = gapMs > STALL_MS;
    if (!this.writer.isBetweenChunks) this.#markDropped(this.#drops.settle(this.#lastAudioAt));
    // A leaving page has already sent "interrupted" as its reason. The server would thus blame a
    // tail on the microphone and not on sleep, so none is added.
    if (reason === "left" || (slept && this.#isInterruption(gapMs))) {
      this.writer.close("interrupted");
    } else if (slept || (stalled && !this.#inputFailed && reason === "interrupted")) {
      this.writer.skip(this.#samplesIn(gapMs), "sleep");
      this.writer.close("sleep");
    } else {
      // The server blames a tail on the microphone unless the reason is sleep. Time that is left
      // out of the capture counts as a pause.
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

  /**
   * Goes on in a new capture, which the server refuses if the meeting has ended or was taken over.
   */
  #replaceCapture(startedAt: number): void {
    const capture = { ...this.#capture, startedAt, offsetMs: this.elapsedMs };
    this.writer = CaptureWriter.open(this.#context, capture, this.writer.captureId);
    this.#closedByServer = false;
  }

  #markDropped(durationMs: number): void {
    const samples = this.#samplesIn(Math.round(durationMs));
    // The hole needs room for audio after it, or it would be a tail and blamed on the microphone.
    if (samples > 0 && samples < this.#room()) this.writer.delay(samples, "overloaded");
  }

  /**
   * Whether the device slept since the last audio. A lost microphone also gives no audio, so in
   * that case only the time for which the page itself did not run counts.
   */
  #slept(now: number): boolean {
    this.#awake(now);
    const gapMs = this.#lostAt === null ? now - this.#lastAudioAt : this.#longestFrozenMs;
    return gapMs > this.#context.durations.sleep_after_ms;
  }

  #awake(now: number): void {
    this.#longestFrozenMs = Math.max(this.#longestFrozenMs, now - this.#lastAwakeAt);
    this.#lastAwakeAt = Math.max(this.#lastAwakeAt, now);
  }

  #isInterruption(gapMs: number): boolean {
    return gapMs > this.#context.durations.interrupt_after_ms;
  }

  /** A duration in samples, cut to the room that is left. */
  #samplesIn(durationMs: number): number {
    return Math.min(Math.round(durationMs * SAMPLES_PER_MS), this.#room());
  }

  /** How many more samples fit before the length limit. */
  #room(): number {
    const limit = Math.floor(roomMs(this.#context, this.writer.offsetMs) * SAMPLES_PER_MS);
    return Math.max(0, limit - this.writer.position);
  }
}
