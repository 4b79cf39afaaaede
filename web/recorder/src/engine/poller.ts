import type { TimelineUpdate } from "../recorder.ts";
import type { StopCause } from "../state.ts";
import type { Changes } from "../wire.ts";
import type { CaptureWriter } from "./capture-writer.ts";
import type { Context } from "./context.ts";
import { keys, SAMPLES_PER_MS } from "./entries.ts";
import { describeRefusal } from "./refusals.ts";
import type { Track } from "./track.ts";

const MIN_TIMEOUT_MS = 3000;

export interface PollListener {
  timeline(update: TimelineUpdate): void;
  stop(cause: StopCause): void;
  /** The server answers again. One lost poll is no outage, and no reason to cut an upload off. */
  reconnected(afterOutage: boolean): void;
}

/** Renews the lease, fetches the timeline's changes, and hears when the capture was stopped. */
export class Poller {
  readonly #context: Context;
  readonly #meetingId: string;
  readonly #track: Track;
  readonly #listener: PollListener;
  #cursor: string | undefined;
  #failures = 0;
  #closed = false;
  #cancel: () => void;

  constructor(context: Context, meetingId: string, track: Track, listener: PollListener) {
    this.#context = context;
    this.#meetingId = meetingId;
    this.#track = track;
    this.#listener = listener;
    this.#cancel = context.platform.clock.after(0, () => void this.#run());
  }

  close(): void {
    this.#closed = true;
    this.#cancel();
  }

  async #run(): Promise<void> {
    const { outbox, platform, durations } = this.#context;
    const startedMs = platform.clock.monotonicMs();
    const { writer } = this.#track;
    if (!outbox.has(keys.open(writer.captureId))) await this.#poll(writer);
    if (this.#closed) return;
    const tookMs = platform.clock.monotonicMs() - startedMs;
    const delayMs = Math.max(durations.poll_ms - tookMs, durations.poll_ms / 4);
    this.#cancel = platform.clock.after(delayMs, () => void this.#run());
  }

  async #poll(writer: CaptureWriter): Promise<void> {
    const { client, durations, outbox } = this.#context;
    const meetingId = this.#meetingId;
    const { captureId, sealedEnd, sealedChunks } = writer;
    const allSent = sealedChunks > 0 && !outbox.has(keys.chunk(captureId, sealedChunks - 1));
    const controller = new AbortController();
    this.#cancel = () => controller.abort();
    const timeoutMs = Math.max(durations.lease_ms / 3, MIN_TIMEOUT_MS);
    const attempt = { timeoutMs, signal: controller.signal };
    const outcome = await client.poll({ meetingId, captureId }, this.#cursor, attempt);
    // After sleep, the answer may be about a capture that is no longer the one recording.
    if (this.#closed || writer !== this.#track.writer) return;

    if (outcome.kind === "held") {
      this.#failures += 1;
      if (outcome.held.cause === "login_needed") this.#listener.stop({ code: "login_needed" });
      return;
    }
    if (outcome.kind === "refused") {
      const { problem } = outcome;
      if (problem.code === "capture_closed") this.#track.closedByServer();
      else if (problem.code !== "invalid_request") this.#listener.stop(describeRefusal(problem));
      this.#cursor = undefined;
      return;
    }
    const changes = outcome.answer;
    place(writer, changes, allSent && sealedEnd === writer.sealedEnd);
    this.#listener.timeline({ meetingId, changes, whole: this.#cursor === undefined });
    this.#cursor = changes.cursor;
    if (this.#failures > 0) this.#listener.reconnected(this.#failures > 1);
    this.#failures = 0;
  }
}

/** Corrects where the capture starts on the timeline, which other devices' audio can move. */
function place(writer: CaptureWriter, { duration_ms }: Changes, serverHasAllSealed: boolean): void {
  const offsetMs = serverHasAllSealed
    ? duration_ms - writer.sealedEnd / SAMPLES_PER_MS
    : Math.max(writer.offsetMs, duration_ms - writer.position / SAMPLES_PER_MS);
  // Ignore a difference that is only rounding, so that the running time does not jump.
  if (Math.abs(offsetMs - writer.offsetMs) > 20) writer.offsetMs = Math.max(0, Math.ceil(offsetMs));
}
