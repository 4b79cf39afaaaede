import type { CloseReason, GapCause } from "../wire.ts";
import type { Context } from "./context.ts";
import { EarlySeal } from "./early-seal.ts";
import { type CaptureEntry, frameKeys, keys, SAMPLES_PER_MS } from "./entries.ts";
import type { Pcm } from "./platform.ts";

const FRAME_SAMPLES = 250 * SAMPLES_PER_MS;
const MAX_CHUNK_MS = 30_000;

export type NewCapture = Pick<
  CaptureEntry,
  "meetingId" | "recordingId" | "title" | "workspaceId" | "startedAt" | "offsetMs"
>;

/** Turns one capture's samples into frames, and its frames into chunks. */
export class CaptureWriter {
  /** Where the capture starts on the timeline. Stored with the next frame. */
  offsetMs: number;
  /** In samples: where the last chunk sealed here ends. */
  sealedEnd = 0;

  readonly #context: Context;
  readonly #earlySeal: EarlySeal;
  #entry: CaptureEntry;
  /** The chunk being filled. Its first `#framed` samples are in the outbox as frames. */
  readonly #buffer: Int16Array<ArrayBuffer>;
  #filled: number;
  #framed: number;
  #start: number;
  #gap: GapCause | undefined;

  /** Puts a new capture in the outbox, with the request that opens it. */
  static open(context: Context, capture: NewCapture, replaces?: string): CaptureWriter {
    const { outbox, device } = context;
    const { meetingId, recordingId, startedAt } = capture;
    const captureId = context.platform.newId();
    const common = { meetingId, captureId, recordingId, startedAt, order: outbox.nextOrder() };
    const entry: CaptureEntry = {
      ...capture,
      ...common,
      kind: "capture",
      key: keys.capture(captureId),
      chunks: 0,
      end: 0,
      loose: null,
      closed: false,
      written: context.time.stamp(),
    };
    const key = keys.open(captureId);
    outbox.edit({
      put: [entry, { ...common, kind: "open", key, device, replaces, backlog: false }],
    });
    return new CaptureWriter(context, entry, []);
  }

  /** `frames` is the audio of the entry's loose frames. */
  constructor(context: Context, entry: CaptureEntry, frames: readonly Pcm[]) {
    const chunkMs = Math.min(context.durations.chunk_ms, MAX_CHUNK_MS);
    const looseSamples = frames.reduce((sum, frame) => sum + frame.length / 2, 0);
    this.#buffer = new Int16Array(Math.max(chunkMs * SAMPLES_PER_MS, looseSamples));
    const bytes = new Uint8Array(this.#buffer.buffer);
    let at = 0;
    for (const frame of frames) {
      bytes.set(frame, at);
      at += frame.length;
    }
    this.#context = context;
    this.#earlySeal = new EarlySeal(chunkMs);
    this.#entry = entry;
    this.offsetMs = entry.offsetMs;
    this.#filled = looseSamples;
    this.#framed = looseSamples;
    this.#start = entry.loose?.start ?? entry.end;
    this.#gap = entry.loose?.gap;
  }

  get captureId(): string {
    return this.#entry.captureId;
  }

  get sealedChunks(): number {
    return this.#entry.chunks;
  }

  get isBetweenChunks(): boolean {
    return this.#filled === 0;
  }

  /** The position of the next sample in the capture. */
  get position(): number {
    return this.#start + this.#filled;
  }

  append(samples: Int16Array): void {
    for (let taken = 0; taken < samples.length; ) {
      const frameEnd = Math.min(this.#framed + FRAME_SAMPLES, this.#buffer.length);
      const part = samples.subarray(taken, taken + frameEnd - this.#filled);
      this.#buffer.set(part, this.#filled);
      this.#filled += part.length;
      taken += part.length;
      this.#earlySeal.hear(part);
      if (this.#filled === this.#buffer.length) this.#seal();
      else if (this.#filled === frameEnd) this.flush();
    }
    if (this.#earlySeal.isDue && this.#isUpToDate) this.#seal();
  }

  /** Stores the samples that do not fill a frame yet. */
  flush(): void {
    if (this.#filled === this.#framed) return;
    const frames = this.#entry.loose?.frames ?? 0;
    const pcm = this.#pcm(this.#framed);
    this.#framed = this.#filled;
    const entry = this.#update({
      loose: { start: this.#start, frames: frames + 1, gap: this.#gap },
    });
    this.#context.outbox.edit({ put: [entry], audio: [[keys.frame(this.captureId, frames), pcm]] });
  }

  /** Leaves a hole. A chunk has none inside, so the one being filled ends here. */
  skip(samples: number, cause: GapCause): void {
    this.#seal();
    this.#start += samples;
    this.#gap = cause;
  }

  /** Leaves a hole ahead of the chunk being filled, for time that was lost here and there in it. */
  delay(samples: number, cause: GapCause): void {
    this.#start += samples;
    this.#gap ??= cause;
  }

  /** Stores that the user has asked to stop, with the samples so far. More may follow. */
  noteAskedToStop(): void {
    this.flush();
    this.#context.outbox.edit({ put: [this.#update({ askedToStop: true })] });
  }

  close(reason: CloseReason): void {
    this.#seal();
    const entry = this.#update({ closed: true, loose: null });
    const { meetingId, captureId, end, chunks } = entry;
    const { outbox } = this.#context;
    const common = { key: keys.close(captureId), meetingId, captureId, order: outbox.nextOrder() };
    outbox.edit({ put: [entry, { ...common, kind: "close", reason, end, chunks }] });
  }

  /** Chunks go up one at a time, so a small one gains nothing behind another, or offline. */
  get #isUpToDate(): boolean {
    const { captureId, chunks } = this.#entry;
    const before = chunks > 0 ? keys.chunk(captureId, chunks - 1) : keys.open(captureId);
    return !this.#context.outbox.has(before);
  }

  #seal(): void {
    if (this.#filled === 0) return;
    this.#earlySeal.sealed();
    const { meetingId, captureId, order, chunks: seq } = this.#entry;
    const key = keys.chunk(captureId, seq);
    const pcm = this.#pcm(0);
    const sha256 = this.#context.platform.sha256(pcm);
    const place = { seq, start: this.#start, samples: this.#filled, gap: this.#gap };
    const frames = frameKeys(this.#entry);
    this.#start = this.position;
    this.sealedEnd = this.#start;
    this.#filled = 0;
    this.#framed = 0;
    this.#gap = undefined;
    this.#context.outbox.edit({
      put: [
        this.#update({ chunks: seq + 1, loose: null }),
        { kind: "chunk", key, meetingId, captureId, order, sha256, ...place },
      ],
      audio: [[key, pcm], ...frames.map((frame) => [frame, null] as const)],
    });
  }

  #pcm(from: number): Pcm {
    return new Uint8Array(this.#buffer.slice(from, this.#filled).buffer);
  }

  #update(fields: Partial<CaptureEntry>): CaptureEntry {
    const { offsetMs, position: end } = this;
    const written = this.#context.time.stamp();
    this.#entry = { ...this.#entry, ...fields, offsetMs, end, written };
    return this.#entry;
  }
}
