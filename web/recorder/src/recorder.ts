import type { EndOptions, KnownMeeting, NewMeeting, RecorderState, StartResult } from "./state.ts";
import type { Changes, Durations } from "./wire.ts";

export interface RecorderOptions {
  /** Whose outbox this is. It is never sent under, or shown to, another login. */
  readonly userId: string;
  /** From `GET /api/v1/config`. */
  readonly durations: Durations;
  /** This device's name for people to read, at most 100 characters. */
  readonly device: string;
}

/**
 * The recorder's commands and state. Make one for each page as soon as the logged-in user is known:
 * it starts by recovering and sending what earlier page loads left. Its functions need no `this`,
 * and work offline.
 */
export interface Recorder {
  /** With `subscribe`, fits React's `useSyncExternalStore`. */
  getState(): RecorderState;
  subscribe(listener: () => void): () => void;
  /** Loudness for a meter, from 0 (-60 dBFS) to 1, about 16 times a second while recording. */
  onLevel(listener: (level: number) => void): () => void;
  /** The timeline's changes, from the recording's own poll. */
  onTimeline(listener: (update: TimelineUpdate) => void): () => void;

  /**
   * Records a new meeting. Like `resume` and `takeOver`, call it from a press. It resolves when
   * the server has answered or cannot be reached, and a refusal leaves nothing behind.
   */
  start(meeting?: NewMeeting): Promise<StartResult>;
  resume(meeting: KnownMeeting): Promise<StartResult>;
  /** `captureId` is from a `lease_held` refusal, or the meeting's `newest_capture_id`. */
  takeOver(meeting: KnownMeeting, captureId: string): Promise<StartResult>;
  /** Resolves when the last audio is in the outbox. */
  pause(): Promise<void>;
  /**
   * Ends any meeting, recording here or not. Resolves when the End is in the outbox; the server
   * has it once the meeting is gone from `meetings`. A `start` may follow at once.
   */
  end(meetingId: string, options?: EndOptions): Promise<void>;

  /**
   * Puts a note at this moment of any meeting, recording here or not. Empty text makes a bookmark.
   * Resolves when it is in the outbox; the server has it once it is gone from `notes`.
   */
  note(meeting: KnownMeeting, text: string): Promise<void>;
  /** Drops a note that the server refused. It does nothing to any other note. */
  discardNote(noteId: string): Promise<void>;

  /** Switches the microphone at once, and for later recordings. Null is the system's default. */
  chooseMicrophone(id: string | null): void;
  /** Asks for a tab or screen, and mixes its sound in until recording stops. Needs a press. */
  shareSound(): Promise<ShareResult>;
  stopSharing(): void;

  /** Tries the outbox at once. Call it after a login, and from a "Retry now" button. */
  retry(): void;
  dismissNotice(id: number): void;
  dismissStop(): void;

  /** A meeting's unsent audio as one WAV file. */
  downloadUnsent(meetingId: string): Promise<Blob>;
  /**
   * Sends it as a new, ended meeting, and gives that meeting's id. Unless `as` says otherwise, that
   * is private, is in the workspace that the audio was recorded for, and keeps its audio for the days
   * that were chosen at the End.
   */
  importUnsent(meetingId: string, as?: NewMeeting & EndOptions): Promise<string>;
  discardUnsent(meetingId: string): Promise<void>;
  /** Stops recording a meeting and drops all that waits for it. For its owner's Delete. */
  discardMeeting(meetingId: string): Promise<void>;

  /** Pauses, and lets go of the worker and the outbox, whose contents stay. For logging out. */
  dispose(): Promise<void>;
}

export interface TimelineUpdate {
  readonly meetingId: string;
  readonly changes: Changes;
  /** `changes.rows` is the whole timeline, as on a recording's first poll. */
  readonly whole: boolean;
}

/** `no_sound`: the user chose something without sound, or left its "share audio" box empty. */
export type ShareResult = "sharing" | "cancelled" | "no_sound";
