/** What the recorder tells the page. It has no text for users: the page puts these into words. */

/** Immutable. A part that did not change keeps its identity from one state to the next. */
export interface EngineState {
  /** False until the outbox has been read; `meetings` and `unsent` are empty until then. */
  readonly ready: boolean;
  /** `starting` lasts from the press until audio is being stored. */
  readonly phase: "idle" | "starting" | "recording";
  /** Set exactly while `phase` is `recording`. */
  readonly recording: Recording | null;
  /** Why this browser last stopped recording. Cleared by the next start, or by `dismissStop`. */
  readonly stopped: Stopped | null;
  /** The meeting that another tab of this browser records, as of the last look at the outbox. */
  readonly otherTabMeetingId: string | null;
  /** By id, the meetings that this browser still has something to send for. */
  readonly meetings: Readonly<Record<string, OutboxMeeting>>;
  /** Why nothing is being uploaded just now. The recorder retries without limit. */
  readonly held: Held | null;
  /** Audio has waited `unsaved_warning_ms` with nothing acknowledged. */
  readonly unsaved: boolean;
  /** IndexedDB is not working, so what waits here would not survive closing this page. */
  readonly reducedProtection: boolean;
  /** Audio that the server refused for good. It stays until its owner imports or discards it. */
  readonly unsent: readonly UnsentAudio[];
  /** Oldest first: the notes that the server lacks, whether they wait or were refused. */
  readonly notes: readonly OutboxNote[];
  /** Oldest first. Each stays until it is dismissed or no longer true, or another meeting records. */
  readonly notices: readonly Notice[];
}

export interface RecorderState extends EngineState {
  /** The microphone in use, which is the default one if the chosen one is gone. */
  readonly microphone: Microphone | null;
  /** Whether a tab's or the system's sound is mixed in, or will be once recording starts. */
  readonly sharing: boolean;
}

export interface Recording {
  readonly meetingId: string;
  /** Changes when the recording goes on after sleep, or after a long time offline. */
  readonly captureId: string;
  /** The position on the meeting's timeline. It moves four times a second. */
  readonly elapsedMs: number;
  /** Time left before the length limit, once that is under `limit_warning_ms`. */
  readonly limitInMs: number | null;
  readonly input: InputState;
  /** The device is too busy, and has lately dropped sound. It calls for a warning. */
  readonly overloaded: boolean;
  /** The user has paused or ended it, and it waits only for its last audio. */
  readonly askedToStop: boolean;
}

/**
 * Anything but `ok` calls for an alert, and clears by itself. `silent`: only exact zeros for
 * `silent_input_ms`. `muted`: muted by the system. `lost`: gone, and being reacquired.
 */
export type InputState = "ok" | "silent" | "muted" | "lost";

export interface Stopped {
  readonly meetingId: string;
  /**
   * Whether the user stopped it. If not, warn them: by a banner, the title, a sound, a
   * notification.
   */
  readonly asked: boolean;
  readonly cause: StopCause;
}

export type StopCause =
  | { readonly code: "paused" | "ended" }
  /** The page that recorded was closed or reloaded, or crashed. */
  | { readonly code: "page_closed" }
  /** The device slept for longer than `interrupt_after_ms`. */
  | { readonly code: "slept"; readonly durationMs: number }
  | ServerRefusal;

/** Refuses a start. All but `meeting_in_progress` also stop a recording that has begun. */
export type ServerRefusal =
  | { readonly code: "taken_over" | "meeting_ended" | "length_limit" | "login_needed" }
  /** `meetingId` is the other meeting: offer to resume it, or to end it and start anew. */
  | { readonly code: "meeting_in_progress"; readonly meetingId: string }
  /** Another window records: offer `takeOver` with this `captureId`. */
  | { readonly code: "lease_held"; readonly captureId: string; readonly device: string }
  /** Any other final answer, such as `not_found` for a deleted meeting, or `forbidden`. */
  | { readonly code: "refused"; readonly problem: string };

export type StartRefusal =
  | ServerRefusal
  /** Another tab of this browser records. `takeOver` works all the same. */
  | { readonly code: "other_tab" }
  /** This page is recording or starting already. */
  | { readonly code: "already_recording" }
  /** `pause` or `end` was called before the microphone ran. */
  | { readonly code: "cancelled" }
  | { readonly code: MicrophoneFailure };

export type MicrophoneFailure = "microphone_denied" | "microphone_missing" | "microphone_failed";

export type StartResult =
  | { readonly ok: true; readonly meetingId: string }
  | { readonly ok: false; readonly refusal: StartRefusal };

export interface EndOptions {
  /** How long this meeting's audio is kept, whatever its workspace does. With 0 it is not. */
  readonly keepAudioDays?: number;
}

export interface OutboxMeeting {
  readonly id: string;
  readonly title: string;
  /** The server does not know it yet: reading it there gives 404. */
  readonly onlyHere: boolean;
  /** With `onlyHere`: it will be private. */
  readonly private: boolean;
  /** With `onlyHere`: the calendar event that it is recorded for. */
  readonly eventId?: string;
  /** Set if the page named a workspace when it started or resumed the meeting. */
  readonly workspaceId?: string;
  /** Its recording here was cut off, and the server does not know yet. */
  readonly interrupted: boolean;
  /** Its End waits here: show it as ended, whatever the server says. */
  readonly ending: boolean;
  /** Unix time on this device when the oldest thing that waits was made. */
  readonly createdAt: number;
  /** The length of its timeline as far as this browser knows; 0 if no audio waits. */
  readonly durationMs: number;
  /** How much of the timeline the server has: up to the first audio that waits here. */
  readonly safeMs: number;
  readonly waitingMs: number;
}

export type Held =
  /** A network error or a time-out. */
  | { readonly cause: "offline" }
  /** Ieum answered 5xx or 429. */
  | { readonly cause: "server_error"; readonly status: number }
  /** Something else answered: a proxy's 413 or 524, a captive portal's 200. */
  | { readonly cause: "not_ieum"; readonly status: number }
  | { readonly cause: "login_needed" };

/** All of one meeting's audio that was set aside. */
export interface UnsentAudio {
  readonly meetingId: string;
  readonly title: string;
  /** The meeting's workspace, if the page named one. */
  readonly workspaceId?: string;
  /** Unix time on this device. */
  readonly recordedAt: number;
  readonly durationMs: number;
  /** The server's code, such as `meeting_ended`, `length_limit` or `not_found`. */
  readonly problem: string;
  /** What was chosen when its meeting was ended in this browser. */
  readonly keepAudioDays?: number;
}

export interface OutboxNote {
  /** The same as on the server, once it is there. */
  readonly id: string;
  readonly meetingId: string;
  /** The meeting's title. */
  readonly title: string;
  /** Empty for a bookmark. */
  readonly text: string;
  /** Its place on the timeline, as far as this browser knows. */
  readonly atMs: number;
  /** The server's code, if it refused the note. It then stays until its owner discards it. */
  readonly problem: string | null;
}

export type Notice = NoticeBody & { readonly id: number; readonly meetingId: string };

export type NoticeBody =
  /** The device was asleep or locked, and this time was not recorded. */
  | { readonly kind: "slept"; readonly durationMs: number }
  /** The microphone was lost and `label` records now. It may be the same one again. */
  | { readonly kind: "microphone_changed"; readonly label: string }
  | { readonly kind: "sharing_stopped" }
  /** A new meeting began to record, and this one turned out to be in progress too. Both go on. */
  | { readonly kind: "still_in_progress" }
  /** The server refused a close or an End. `resumed_since`: the meeting went on elsewhere. */
  | { readonly kind: "close_dropped" | "end_dropped"; readonly problem: string };

export interface Microphone {
  readonly id: string;
  /** Empty until the user has allowed a microphone once. */
  readonly label: string;
}

export interface NewMeeting {
  readonly title?: string;
  /** `auto` or a language code. */
  readonly language?: string;
  readonly workspaceId?: string;
  /** Only its owner sees it, from the moment that the server learns of it. */
  readonly private?: boolean;
  /** The calendar event that it is recorded for. */
  readonly eventId?: string;
  /** The names of those who were invited: up to 100, of 100 characters each. */
  readonly invitees?: readonly string[];
}

/** What the page last knew of a meeting. The server's `Meeting` fits. */
export interface KnownMeeting {
  readonly id: string;
  readonly title: string;
  readonly duration_ms: number;
  readonly workspace_id?: string;
}

export const INITIAL_STATE: EngineState = {
  ready: false,
  phase: "idle",
  recording: null,
  stopped: null,
  otherTabMeetingId: null,
  meetings: {},
  held: null,
  unsaved: false,
  reducedProtection: false,
  unsent: [],
  notes: [],
  notices: [],
};
