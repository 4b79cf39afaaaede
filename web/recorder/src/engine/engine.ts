import type { RecorderOptions, TimelineUpdate } from "../recorder.ts";
import type {
  EndOptions,
  EngineState,
  KnownMeeting,
  NewMeeting,
  StartResult,
  Stopped,
} from "../state.ts";
import { Client } from "./client.ts";
import { type Context, lockNames } from "./context.ts";
import { endEntries } from "./ending.ts";
import { inOrder, keys, type Stamp } from "./entries.ts";
import { addNote, listNotes } from "./notes.ts";
import { isAboutInput, Notices } from "./notices.ts";
import { Outbox } from "./outbox.ts";
import type { Platform } from "./platform.ts";
import { recover } from "./recovery.ts";
import { Sender } from "./sender.ts";
import { isAsked, type Plan, Session } from "./session.ts";
import { SteadyClock } from "./steady-clock.ts";
import { summarize } from "./summary.ts";
import { importUnsent, unsentAsWav, unsentChunks } from "./unsent.ts";

/** A long outbox takes longer to read, so it is read less often. */
const MS_PER_ENTRY = 10;

export interface EngineOptions extends RecorderOptions {
  /** The meeting that an earlier page was recording when it was closed or reloaded. */
  readonly leftMeetingId?: string;
  /**
   * Called when the state may have changed. That happens in the middle of the engine's work, so
   * only note it, and call `getState` later.
   */
  readonly onChange?: () => void;
  readonly onTimeline?: (update: TimelineUpdate) => void;
}

/** One page's recorder, with no browser in it. `Recorder` documents the commands. */
export class Engine {
  readonly #options: EngineOptions;
  readonly #context: Context;
  readonly #sender: Sender;
  readonly #notices: Notices;
  #session: Session | null = null;
  #stopped: Stopped | null = null;
  /** Where the last recording ended. On a Resume, the length that the page knows may be older. */
  #lastLength: { meetingId: string; elapsedMs: number } | null = null;
  #ready = false;
  #disposed = false;
  #catchingUp: Promise<void> = Promise.resolve();
  #cancelWatch = (): void => {};

  constructor(options: EngineOptions, platform: Platform) {
    const { userId, device, durations } = options;
    const changed = (): void => options.onChange?.();
    this.#options = options;
    this.#notices = new Notices(changed);
    if (options.leftMeetingId) this.#stopped = cutOff(options.leftMeetingId);
    this.#context = {
      userId,
      device,
      durations,
      platform,
      time: new SteadyClock(platform.clock),
      outbox: new Outbox(platform, changed, () => this.#sender.wake()),
      client: new Client(platform, userId),
      notice: (meetingId, notice) => this.#notices.add(meetingId, notice),
      changed,
    };
    this.#sender = new Sender(this.#context, () => {
      return this.#session?.hasCapture ? this.#session : null;
    });
    void this.#watchStore();
  }

  /** The current state, which is computed anew on each call. */
  getState(): EngineState {
    const { outbox, time, durations, platform } = this.#context;
    const entries = outbox.all();
    const { meetings, unsent, waitingSince } = summarize(entries);
    const { held, acknowledgedAt } = this.#sender;
    const recording = this.#session?.recording ?? null;
    const unacknowledgedMs = platform.clock.monotonicMs() - acknowledgedAt;
    const unsavedMs = Math.min(time.now() - waitingSince, unacknowledgedMs);
    return {
      ready: this.#ready,
      phase: recording ? "recording" : this.#session ? "starting" : "idle",
      recording,
      stopped: this.#stopped,
      otherTabMeetingId: this.#otherTabMeetingId(),
      meetings,
      held,
      unsaved: held !== null && unsavedMs >= durations.unsaved_warning_ms,
      reducedProtection: outbox.storeFailing,
      unsent,
      notes: listNotes(entries),
      notices: this.#notices.all,
    };
  }

  start(meeting: NewMeeting = {}): Promise<StartResult> {
    const meetingId = this.#context.platform.newId();
    const { title = "", workspaceId } = meeting;
    return this.#record({ meetingId, title, workspaceId, create: meeting }, 0);
  }

  resume(meeting: KnownMeeting): Promise<StartResult> {
    return this.#record(this.#planFor(meeting), meeting.duration_ms);
  }

  takeOver(meeting: KnownMeeting, captureId: string): Promise<StartResult> {
    return this.#record({ ...this.#planFor(meeting), replaces: captureId }, meeting.duration_ms);
  }

  async pause(): Promise<void> {
    await this.#session?.stop({ code: "paused" });
  }

  /** Stops recording because the page is closing. The page may be gone before this finishes. */
  async leave(): Promise<void> {
    await this.#session?.stop({ code: "page_closed" });
  }

  async end(meetingId: string, { keepAudioDays }: EndOptions = {}): Promise<void> {
    const { outbox, time } = this.#context;
    const session = this.#session?.meetingId === meetingId ? this.#session : null;
    if (!session && !this.#ready) await this.#catchingUp;
    const stopping = session?.stop({ code: "ended" });
    // Store the End at once: the page may be gone before the recording has stopped.
    if (!outbox.has(keys.end(meetingId)))
      outbox.remove([], endEntries(this.#context, meetingId, time.stamp(), keepAudioDays));
    await stopping;
    this.#sender.hurry();
    await outbox.settled();
    if (!session) await this.#stopOtherTab(meetingId);
  }

  async note(meeting: KnownMeeting, text: string): Promise<void> {
    if (!this.#ready) await this.#catchingUp;
    const recording = this.#session?.recording;
    const atMs =
      recording?.meetingId === meeting.id
        ? recording.elapsedMs
        : Math.max(meeting.duration_ms, this.#lengthMs(meeting.id));
    addNote(this.#context, meeting, text, atMs);
    await this.#context.outbox.settled();
  }

  async discardNote(noteId: string): Promise<void> {
    const { outbox } = this.#context;
    outbox.remove(outbox.ofKind("note").filter((note) => note.noteId === noteId && note.aside));
    await outbox.settled();
  }

  retry(): void {
    this.#sender.retry();
  }

  dismissNotice(id: number): void {
    this.#notices.drop((notice) => notice.id === id);
  }

  dismissStop(): void {
    this.#stopped = null;
    this.#context.changed();
  }

  downloadUnsent(meetingId: string): Promise<Blob> {
    return unsentAsWav(this.#context, meetingId);
  }

  async importUnsent(meetingId: string, as: NewMeeting & EndOptions = {}): Promise<string> {
    await this.#catchUp();
    const newId = importUnsent(this.#context, meetingId, as);
    await this.#context.outbox.settled();
    return newId;
  }

  async discardUnsent(meetingId: string): Promise<void> {
    const { outbox } = this.#context;
    await this.#catchUp();
    outbox.remove(unsentChunks(this.#context, meetingId));
    await outbox.settled();
  }

  async discardMeeting(meetingId: string): Promise<void> {
    const { outbox } = this.#context;
    if (this.#session?.meetingId === meetingId) await this.#session.stop({ code: "ended" });
    await this.#catchUp();
    outbox.remove(outbox.all().filter((entry) => entry.meetingId === meetingId));
    this.#notices.drop((notice) => notice.meetingId === meetingId);
    if (this.#stopped?.meetingId === meetingId) this.#stopped = null;
    this.#context.changed();
    await outbox.settled();
  }

  async dispose(): Promise<void> {
    this.#disposed = true;
    this.#cancelWatch();
    await this.pause();
    this.#sender.close();
    await this.#context.outbox.settled();
    this.#context.outbox.close();
  }

  /**
   * Stops another tab that records this meeting, by stealing its lock on the microphone. That tab
   * would see the End only when it next reads the outbox, and a `start` here may follow at once.
   */
  async #stopOtherTab(meetingId: string): Promise<void> {
    const { platform, userId } = this.#context;
    await this.#catchUp();
    if (this.#session || this.#otherTabMeetingId() !== meetingId) return;
    await (await platform.locks.steal(lockNames.microphone(userId))).release();
  }

  #otherTabMeetingId(): string | null {
    const captures = this.#context.outbox.ofKind("capture").sort(inOrder);
    const own = this.#session?.recordingId;
    return captures.findLast((one) => !one.closed && one.recordingId !== own)?.meetingId ?? null;
  }

  #planFor({ id, title, workspace_id }: KnownMeeting): Plan {
    const create = this.#context.outbox.ofKind("create").find(({ meetingId }) => meetingId === id);
    return { meetingId: id, title, workspaceId: workspace_id ?? create?.workspaceId };
  }

  async #record(plan: Plan, knownLengthMs: number): Promise<StartResult> {
    const { meetingId } = plan;
    if (this.#session?.stopping) await this.#session.stopping;
    if (this.#disposed) return { ok: false, refusal: { code: "cancelled" } };
    if (this.#session) return { ok: false, refusal: { code: "already_recording" } };
    this.#stopped = null;
    this.#notices.drop((notice) => notice.meetingId !== meetingId || notice.kind !== "slept");
    this.#session = new Session(this.#context, plan, {
      sender: this.#sender,
      catchUp: () => this.#catchUp(),
      lengthMs: () => Math.max(knownLengthMs, this.#lengthMs(meetingId)),
      timeline: (update) => this.#options.onTimeline?.(update),
      over: (stopped) => {
        this.#session = null;
        this.#notices.drop(isAboutInput);
        if (stopped) {
          const { cause, elapsedMs } = stopped;
          this.#stopped = { meetingId, asked: isAsked(cause), cause };
          this.#lastLength = { meetingId, elapsedMs };
        }
        this.#context.changed();
      },
    });
    this.#context.changed();
    const refusal = await this.#session.started;
    return refusal ? { ok: false, refusal } : { ok: true, meetingId };
  }

  #lengthMs(meetingId: string): number {
    const waiting = summarize(this.#context.outbox.all()).meetings[meetingId];
    const last = this.#lastLength?.meetingId === meetingId ? this.#lastLength : undefined;
    return Math.max(waiting?.durationMs ?? 0, last?.elapsedMs ?? 0);
  }

  /**
   * Reads the store and wakes the sender, again and again. Tabs learn of each other only through
   * the store, since a tab that has crashed can send no message.
   */
  async #watchStore(): Promise<void> {
    const { platform, durations, outbox } = this.#context;
    await this.#enqueueCatchUp();
    if (this.#disposed) return;
    this.#sender.wake();
    const delayMs = durations.poll_ms + outbox.size * MS_PER_ENTRY;
    this.#cancelWatch = platform.clock.after(delayMs, () => void this.#watchStore());
  }

  /** Reads the store before a command, unless the store is failing and might hang. */
  async #catchUp(): Promise<void> {
    if (!this.#context.outbox.storeFailing) await this.#enqueueCatchUp();
  }

  #enqueueCatchUp(): Promise<void> {
    this.#catchingUp = this.#catchingUp.then(async () => {
      const { outbox, time } = this.#context;
      const known = outbox.all();
      if (await outbox.refresh()) {
        const neverEmptied = known.some(({ key }) => outbox.has(key));
        // Setting the clock under a running capture would look like a gap in its audio.
        if (!this.#session?.hasCapture) time.follow(this.#newestStamp(), neverEmptied);
        const [meetingId] = await recover(this.#context, this.#session?.recordingId);
        if (meetingId && !this.#session && !outbox.has(keys.end(meetingId))) {
          this.#stopped = cutOff(meetingId);
          this.#context.changed();
        }
      }
      if (this.#ready) return;
      this.#ready = true;
      this.#context.changed();
    });
    return this.#catchingUp;
  }

  #newestStamp(): Stamp | undefined {
    const entries = this.#context.outbox.all();
    const stamps = entries.flatMap((entry) => ("written" in entry ? [entry.written] : []));
    return stamps.sort((a, b) => a.steadyMs - b.steadyMs).at(-1);
  }
}

function cutOff(meetingId: string): Stopped {
  return { meetingId, asked: false, cause: { code: "page_closed" } };
}
