import type { TimelineUpdate } from "../recorder.ts";
import type { Held, NewMeeting, Recording, StartRefusal, StopCause } from "../state.ts";
import type { CloseReason, Problem } from "../wire.ts";
import type { Receipt } from "./client.ts";
import { type Context, lockNames } from "./context.ts";
import { keys, SAMPLES_PER_MS, type Sendable } from "./entries.ts";
import { InputWatch } from "./input-watch.ts";
import type { AudioBlock, AudioSink, Lock } from "./platform.ts";
import { Poller } from "./poller.ts";
import { describeRefusal } from "./refusals.ts";
import type { Sender, SendListener } from "./sender.ts";
import { roomMs, Track } from "./track.ts";

const CHECK_EVERY_MS = 1000;
/** How long a press waits for the first audio, and then for the server's answer. */
const AUDIO_WAIT_MS = 10_000;
const ANSWER_WAIT_MS = 3000;
/**
 * After one of these refusals the server would refuse every later chunk too, so recording stops.
 */
const FATAL_CODES = new Set<Problem["code"]>([
  "meeting_ended",
  "length_limit",
  "not_found",
  "forbidden",
]);
/** The last word may still be in the device's buffer, and the page lives on to wait for it. */
const STOPS_IN_MID_SPEECH = new Set<StopCause["code"]>(["paused", "ended", "taken_over"]);

export interface Plan {
  readonly meetingId: string;
  readonly title: string;
  readonly workspaceId?: string;
  /** Set for a new meeting. */
  readonly create?: NewMeeting;
  /** The capture to take over from. */
  readonly replaces?: string;
}

export interface SessionHost {
  readonly sender: Sender;
  /** Brings the outbox up to date, so that what earlier pages left goes up first. */
  catchUp(): Promise<void>;
  lengthMs(): number;
  timeline(update: TimelineUpdate): void;
  /** Called once, when the session is over. `stopped` is null if recording never began. */
  over(stopped: { cause: StopCause; elapsedMs: number } | null): void;
}

/**
 * One press of the button, from asking for the microphone to closing its last capture.
 *
 * The microphone runs before the server is asked, so that a takeover leaves no gap. Its audio is
 * kept out of the outbox until the server agrees or proves unreachable, so that a press which is
 * refused on the spot leaves nothing behind.
 */
export class Session implements SendListener {
  readonly meetingId: string;
  readonly recordingId: string;
  /** Resolves to null once audio is being stored. */
  readonly started: Promise<StartRefusal | null>;
  /** Null until the session begins to stop. It resolves when the session has stopped. */
  stopping: Promise<void> | null = null;

  readonly #context: Context;
  readonly #plan: Plan;
  readonly #host: SessionHost;
  readonly #input: InputWatch;
  #resolveStarted: (refusal: StartRefusal | null) => void = () => {};
  #preparing: Promise<StartRefusal | null>;
  #microphoneLock: Lock | null = null;
  #recordingLock: Lock | null = null;
  #sourceStarted = false;
  #track: Track | null = null;
  /** Audio and input events that are held back until the server answers. Null from then on. */
  #early: (() => void)[] | null = [];
  #earlyIsStored = false;
  #poller: Poller | null = null;
  #askedToStop = false;
  #closed = false;
  #cancelWait = (): void => {};
  #cancelCheck = (): void => {};

  constructor(context: Context, plan: Plan, host: SessionHost) {
    this.meetingId = plan.meetingId;
    this.#context = context;
    this.#plan = plan;
    this.#host = host;
    this.recordingId = context.platform.newId();
    this.#input = new InputWatch(context.durations);
    this.started = new Promise((resolve) => {
      this.#resolveStarted = resolve;
    });
    this.#preparing = this.#prepare();
    void this.#start();
  }

  /** Whether it has a capture in the outbox. */
  get hasCapture(): boolean {
    return this.#track !== null;
  }

  /** Null while starting. */
  get recording(): Recording | null {
    if (!this.#track || !this.#earlyIsStored) return null;
    const { elapsedMs, writer, overloaded } = this.#track;
    const { max_recording_ms, limit_warning_ms } = this.#context.durations;
    const leftMs = Math.max(0, max_recording_ms - elapsedMs);
    return {
      meetingId: this.meetingId,
      captureId: writer.captureId,
      elapsedMs,
      limitInMs: leftMs <= limit_warning_ms ? leftMs : null,
      input: this.#input.state,
      overloaded,
      askedToStop: this.#askedToStop,
    };
  }

  /** Stops recording, and resolves when the last audio is in the outbox. The first cause counts. */
  stop(cause: StopCause): Promise<void> {
    if (!this.#track) return this.#giveUp({ code: "cancelled" });
    this.stopping ??= this.#finish(this.#track, cause);
    return this.stopping;
  }

  accepted(entry: Sendable, { stop }: Receipt): void {
    if (entry.kind === "close" || !this.#isAboutOurCapture(entry)) return;
    if (stop === "capture_closed") this.#track?.closedByServer();
    // Even a session that is still starting stops in the usual way, and keeps its audio: the server
    // has accepted the capture, and no other device may have recorded these seconds.
    if (stop && stop !== "capture_closed") void this.stop({ code: stop });
    else if (entry.kind === "open") this.#begin();
  }

  async refused(entry: Sendable, problem: Problem): Promise<void> {
    const ours =
      (entry.kind === "create" && entry.meetingId === this.meetingId) ||
      (entry.kind === "open" && entry.recordingId === this.recordingId) ||
      (entry.kind === "chunk" && this.#isAboutOurCapture(entry) && FATAL_CODES.has(problem.code));
    if (!ours) return;
    const refusal = describeRefusal(problem);
    const isTooLateToAsk = !this.#early || !this.#plan.create;
    if (refusal.code === "meeting_in_progress" && isTooLateToAsk) {
      // Recording goes on. The meeting is created again as backlog, which the server allows while
      // another meeting is in progress.
      this.#context.notice(refusal.meetingId, { kind: "still_in_progress" });
    } else await this.#refuse(refusal);
  }

  held({ cause }: Held): void {
    if (cause === "login_needed") void this.#refuse({ code: cause });
    else this.#begin();
  }

  async #prepare(): Promise<StartRefusal | null> {
    const { platform, outbox } = this.#context;
    const { locks } = platform;
    this.#microphoneLock = await locks.tryAcquire(this.#microphoneLockName, this.#onStolen);
    await this.#host.catchUp();
    if (!this.#microphoneLock && !this.#plan.replaces) return { code: "other_tab" };
    if (outbox.has(keys.end(this.meetingId))) return { code: "meeting_ended" };
    if (roomMs(this.#context, this.#host.lengthMs()) <= 0) return { code: "length_limit" };
    // A user has one meeting in progress at a time. The server cannot check that for a meeting that
    // exists only in the outbox, so it is checked here.
    const unfinished = outbox
      .ofKind("create")
      .find(({ meetingId, backlog }) => !backlog && !outbox.has(keys.end(meetingId)));
    if (this.#plan.create && unfinished) {
      return { code: "meeting_in_progress", meetingId: unfinished.meetingId };
    }
    this.#recordingLock = await locks.steal(lockNames.recording(this.recordingId));
    return null;
  }

  async #start(): Promise<void> {
    const refusal = await this.#preparing;
    if (refusal) return this.#giveUp(refusal);
    if (this.stopping) return;
    this.#sourceStarted = true;
    const failure = await this.#context.platform.source.start(this.#sink());
    if (failure && this.#early) return this.#giveUp({ code: failure });
    if (this.stopping) return;
    this.#scheduleCheck();
    if (this.#track) return;
    this.#wait(AUDIO_WAIT_MS, () => void this.#giveUp({ code: "microphone_failed" }));
  }

  #sink(): AudioSink {
    return {
      audio: (block) => this.#audio(block),
      input: (state) => {
        this.#input.reported = state;
        const now = this.#context.time.now();
        if (state === "lost") this.#tell((track) => track.inputLost(now));
        this.#context.changed();
      },
      notice: (notice) => this.#context.notice(this.meetingId, notice),
    };
  }

  #audio(block: AudioBlock): void {
    if (this.#closed || (this.stopping && !this.#track)) return;
    const { samples } = block;
    const endedAt = this.#context.time.fromWall(block.wallMs);
    this.#input.audio(block);
    if (!this.#track) this.#open(endedAt - samples.length / SAMPLES_PER_MS);
    const stopping = this.stopping !== null;
    // A lost microphone's last audio can arrive after the news of its loss.
    const lost = this.#input.reported === "lost";
    this.#tell((track) => {
      const cause = track.add(samples, endedAt, stopping);
      if (lost) track.inputLost(endedAt);
      if (cause) void this.stop(cause);
    });
  }

  #tell(event: (track: Track) => void): void {
    const track = this.#track;
    if (!track) return;
    if (this.#early) this.#early.push(() => event(track));
    else event(track);
  }

  #open(startedAt: number): void {
    const { outbox } = this.#context;
    const { meetingId, title, workspaceId, create, replaces } = this.#plan;
    if (create) {
      const { title, language, eventId, invitees } = create;
      const common = { key: keys.create(meetingId), meetingId, order: outbox.nextOrder() };
      const fields = { title, language, workspaceId, private: create.private, backlog: false };
      outbox.edit({ put: [{ kind: "create", ...common, ...fields, eventId, invitees }] });
    }
    const offsetMs = this.#host.lengthMs();
    const { recordingId } = this;
    const capture = { meetingId, recordingId, title, workspaceId, startedAt, offsetMs };
    this.#track = new Track(this.#context, capture, replaces);
    this.#wait(ANSWER_WAIT_MS, () => this.#begin());
    this.#host.sender.hurry();
  }

  #begin(): void {
    if (!this.#track || !this.#early || this.stopping) return;
    this.#storeEarly();
    if (this.stopping) return;
    const { sender } = this.#host;
    this.#poller = new Poller(this.#context, this.meetingId, this.#track, {
      timeline: (update) => this.#host.timeline(update),
      stop: (cause) => void this.stop(cause),
      reconnected: (afterOutage) => (afterOutage ? sender.retry() : sender.hurry()),
    });
    if (!this.#microphoneLock) void this.#stealMicrophone();
  }

  #storeEarly(): void {
    const early = this.#early;
    if (!early) return;
    this.#early = null;
    this.#cancelWait();
    for (const event of early) event();
    // Seconds of audio may be in this one write, so the page says "recording" only after it.
    void this.#context.outbox.settled().then(() => {
      this.#earlyIsStored = true;
      this.#resolveStarted(null);
      this.#context.changed();
    });
  }

  async #stealMicrophone(): Promise<void> {
    const { locks } = this.#context.platform;
    this.#microphoneLock = await locks.steal(this.#microphoneLockName, this.#onStolen);
    if (this.#closed) await this.#microphoneLock.release();
  }

  get #microphoneLockName(): string {
    return lockNames.microphone(this.#context.userId);
  }

  readonly #onStolen = (): void => void this.stop({ code: "taken_over" });

  #scheduleCheck(): void {
    this.#cancelCheck = this.#context.platform.clock.after(CHECK_EVERY_MS, () => {
      this.#scheduleCheck();
      this.#check();
    });
  }

  #check(): void {
    const { outbox, platform, time } = this.#context;
    if (outbox.has(keys.end(this.meetingId))) void this.#refuse({ code: "meeting_ended" });
    const flow = this.#input.check();
    if (flow === "flowing" || this.stopping) return;
    if (flow === "stalled") this.#tell((track) => track.inputStalled());
    const cause = this.#early ? null : this.#track?.idle(time.now());
    if (cause) void this.stop(cause);
    else if (flow === "stalled") platform.source.restart();
    this.#context.changed();
  }

  #wait(delayMs: number, then: () => void): void {
    this.#cancelWait();
    this.#cancelWait = this.#context.platform.clock.after(delayMs, then);
  }

  #isAboutOurCapture(entry: Sendable): boolean {
    return "captureId" in entry && entry.captureId === this.#track?.writer.captureId;
  }

  #refuse(refusal: StartRefusal & StopCause): Promise<void> {
    return this.#early ? this.#giveUp(refusal) : this.stop(refusal);
  }

  #giveUp(refusal: StartRefusal): Promise<void> {
    this.stopping ??= (async () => {
      this.#closed = true;
      this.#withdraw();
      await this.#preparing;
      await this.#stopSource({ drain: false });
      await this.#release(null);
      this.#resolveStarted(refusal);
    })();
    return this.stopping;
  }

  /** Removes this session's requests from the outbox. None of its audio has been stored yet. */
  #withdraw(): void {
    if (!this.#track) return;
    const { captureId } = this.#track.writer;
    const created = this.#plan.create ? [keys.create(this.meetingId)] : [];
    const remove = [keys.capture(captureId), keys.open(captureId), ...created];
    this.#context.outbox.edit({ remove });
  }

  async #finish(track: Track, cause: StopCause): Promise<void> {
    this.#askedToStop = isAsked(cause);
    if (this.#askedToStop) track.writer.noteAskedToStop();
    const endedInAnotherTab = cause.code === "taken_over" && this.#findEnd();
    await this.#stopSource({ drain: STOPS_IN_MID_SPEECH.has(cause.code) });
    this.#storeEarly();
    this.#closed = true;
    const sleptMs = track.close(closeReason(cause), this.#context.time.now());
    if (sleptMs !== null && cause.code !== "slept") {
      this.#context.notice(this.meetingId, { kind: "slept", durationMs: sleptMs });
    }
    await this.#release({
      cause: (await endedInAnotherTab) ? { code: "meeting_ended" } : cause,
      elapsedMs: track.elapsedMs,
    });
  }

  /**
   * Whether another tab has ended this meeting. Such a tab steals the microphone's lock just as a
   * takeover does, so only the outbox can tell the two apart.
   */
  async #findEnd(): Promise<boolean> {
    await this.#host.catchUp();
    return this.#context.outbox.has(keys.end(this.meetingId));
  }

  async #stopSource(options: { drain: boolean }): Promise<void> {
    this.#cancelWait();
    this.#cancelCheck();
    this.#poller?.close();
    // A source may deliver its last audio at once, and `stopping` must be set by then.
    await null;
    if (this.#sourceStarted) await this.#context.platform.source.stop(options);
  }

  async #release(stopped: Parameters<SessionHost["over"]>[0]): Promise<void> {
    const { outbox } = this.#context;
    const recordingLock = this.#recordingLock;
    // Until the store has the close, another tab would take the capture for abandoned.
    void outbox.stored().then(() => recordingLock?.release());
    await this.#microphoneLock?.release();
    await outbox.settled();
    this.#host.over(stopped);
  }
}

/** Whether the user asked for this stop. */
export function isAsked({ code }: StopCause): boolean {
  return code === "paused" || code === "ended";
}

function closeReason(cause: StopCause): CloseReason {
  if (cause.code === "page_closed") return "left";
  return isAsked(cause) ? "paused" : "interrupted";
}
