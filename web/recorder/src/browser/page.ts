import type { Recorder, RecorderOptions, TimelineUpdate } from "../recorder.ts";
import { type EngineState, INITIAL_STATE, type RecorderState, type StartResult } from "../state.ts";
import { announceLeaving, forgetLeftMeeting, leftMeeting } from "./leaving.ts";
import { reuse } from "./reuse.ts";
import { SoundInput } from "./sound-input.ts";
import { keepAwake } from "./wake-lock.ts";
import { WorkerLink } from "./worker-link.ts";

/** The page's side of the recorder: what only a window can do. The rest is in the worker. */
export function createRecorder({ userId, durations, device }: RecorderOptions): Recorder {
  const changes = new Listeners<void>();
  const levels = new Listeners<number>();
  const timeline = new Listeners<TimelineUpdate>();
  let state: RecorderState = { ...INITIAL_STATE, microphone: null, sharing: false };
  let letSleep: (() => void) | null = null;
  let disposing: Promise<void> | null = null;

  const sound = new SoundInput({ level: levels.emit, changed: () => update(state) });
  const options = { userId, durations, device, leftMeetingId: leftMeeting(userId) };
  const worker = new WorkerLink(options, (news) => {
    if (news.type === "state") update(news.state);
    else if (news.type === "timeline") timeline.emit(news.update);
    else if (news.type === "restart_source") sound.restart();
    else if (news.type === "stop_source") sound.stop();
    else {
      void sound.start((event) => {
        const transfer = event.type === "port" ? [event.port] : [];
        worker.post({ type: "source", run: news.run, event }, transfer);
      });
    }
  });

  function update(engine: EngineState): void {
    const previous = state;
    state = reuse(state, { ...engine, microphone: sound.microphone, sharing: sound.sharing });
    const alarmIsOver = previous.stopped && !state.stopped;
    if (alarmIsOver || (state.recording && !previous.recording)) forgetLeftMeeting(userId);
    if (state.recording && !letSleep) {
      letSleep = keepAwake();
      void navigator.storage?.persist?.().catch(() => {});
    } else if (!state.recording && letSleep) {
      letSleep();
      letSleep = null;
      sound.stopSharing();
    }
    if (state !== previous) changes.emit();
  }

  /** For commands that nobody waits for. They fail only when there is no worker to tell. */
  const tell = (call: Promise<void>): void => void call.catch(() => {});
  const press = (call: Promise<StartResult>): Promise<StartResult> =>
    call.catch(() => ({ ok: false, refusal: { code: "microphone_failed" } }));

  const retry = (): void => tell(worker.call("retry"));
  const events = new AbortController();
  const { signal } = events;
  addEventListener("online", retry, { signal });
  addEventListener(
    "beforeunload",
    (event) => {
      const waits =
        Object.keys(state.meetings).length + state.unsent.length + state.notes.length > 0;
      if (state.phase !== "idle" || (state.reducedProtection && waits)) event.preventDefault();
    },
    { signal },
  );
  addEventListener(
    "pagehide",
    () => {
      if (state.recording) announceLeaving(userId, state.recording);
      tell(worker.call("leave"));
    },
    { signal },
  );

  async function dispose(): Promise<void> {
    await worker.call("dispose").catch(() => {});
    events.abort();
    worker.close();
    sound.stop();
    sound.stopSharing();
  }

  return {
    getState: () => state,
    subscribe: changes.add,
    onLevel: levels.add,
    onTimeline: timeline.add,
    start: (meeting) => press(worker.call("start", meeting)),
    resume: (meeting) => press(worker.call("resume", meeting)),
    takeOver: (meeting, captureId) => press(worker.call("takeOver", meeting, captureId)),
    pause: () => worker.call("pause"),
    end: (meetingId, options) => worker.call("end", meetingId, options),
    note: (meeting, text) => worker.call("note", meeting, text),
    discardNote: (noteId) => worker.call("discardNote", noteId),
    chooseMicrophone: (id) => sound.choose(id),
    shareSound: () => sound.share(),
    stopSharing: () => sound.stopSharing(),
    retry,
    dismissNotice: (id) => tell(worker.call("dismissNotice", id)),
    dismissStop: () => tell(worker.call("dismissStop")),
    downloadUnsent: (meetingId) => worker.call("downloadUnsent", meetingId),
    importUnsent: (meetingId, as) => worker.call("importUnsent", meetingId, as),
    discardUnsent: (meetingId) => worker.call("discardUnsent", meetingId),
    discardMeeting: (meetingId) => worker.call("discardMeeting", meetingId),
    dispose: () => {
      disposing ??= dispose();
      return disposing;
    },
  };
}

class Listeners<T> {
  readonly #listeners = new Set<(value: T) => void>();

  readonly add = (listener: (value: T) => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly emit = (value: T): void => {
    for (const listener of this.#listeners) listener(value);
  };
}
