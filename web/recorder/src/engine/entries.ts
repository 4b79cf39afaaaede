/**
 * What the outbox holds. This is a stored format, described in docs/recorder.md: browsers keep
 * entries across releases, so a change needs a new version in `indexeddb-store.ts`.
 */

import type { CloseReason, GapCause } from "../wire.ts";

export const SAMPLES_PER_MS = 16;

export type Entry = CaptureEntry | KeepEntry | Sendable;
export type Sendable = CreateEntry | OpenEntry | ChunkEntry | CloseEntry | EndEntry | NoteEntry;

interface Common {
  readonly key: string;
  readonly meetingId: string;
  /** Entries with a lower order are sent first. A chunk has the order of its capture. */
  readonly order: number;
}

/**
 * One moment, read on both the steady clock and the device's date. A later page sets its steady
 * clock by it.
 */
export interface Stamp {
  readonly steadyMs: number;
  readonly wallMs: number;
}

/**
 * A capture's progress. It is never sent, and stays until it is closed and no entry refers to it.
 */
export interface CaptureEntry extends Common {
  readonly kind: "capture";
  readonly captureId: string;
  /** Shared by the captures of one press of the button, and names their lock. */
  readonly recordingId: string;
  readonly title: string;
  /** The meeting's workspace, which is needed to import audio that was set aside. */
  readonly workspaceId?: string;
  /** The first sample's time on the steady clock. */
  readonly startedAt: number;
  /** Where it starts on the meeting's timeline, as far as is known here. */
  readonly offsetMs: number;
  /** How many chunks are sealed. */
  readonly chunks: number;
  /** Where the capture's audio ends so far, in samples. */
  readonly end: number;
  /** The frames that are in no chunk yet. They run without a hole from `start` to `end`. */
  readonly loose: {
    readonly start: number;
    readonly frames: number;
    readonly gap?: GapCause;
  } | null;
  /** The user has paused or ended it. If its page goes before the close, that is no interruption. */
  readonly askedToStop?: boolean;
  readonly closed: boolean;
  readonly written: Stamp;
}

/**
 * The days to keep a meeting's audio, as chosen at its End, for importing audio that was set aside.
 * It is never sent, and stays while the outbox has a capture of that meeting.
 */
export interface KeepEntry extends Common {
  readonly kind: "keep";
  readonly days: number;
}

export interface CreateEntry extends Common {
  readonly kind: "create";
  readonly title?: string;
  readonly language?: string;
  readonly workspaceId?: string;
  readonly private?: boolean;
  readonly eventId?: string;
  readonly invitees?: readonly string[];
  readonly backlog: boolean;
}

export interface OpenEntry extends Common {
  readonly kind: "open";
  readonly captureId: string;
  readonly recordingId: string;
  readonly device: string;
  readonly startedAt: number;
  readonly replaces?: string;
  readonly backlog: boolean;
}

/** A sealed chunk. Its audio is stored under the same key. */
export interface ChunkEntry extends Common {
  readonly kind: "chunk";
  readonly captureId: string;
  readonly seq: number;
  readonly start: number;
  readonly samples: number;
  readonly sha256: string;
  readonly gap?: GapCause;
  /** The code of the refusal that set it aside. */
  readonly aside?: string;
}

export interface CloseEntry extends Common {
  readonly kind: "close";
  readonly captureId: string;
  readonly reason: CloseReason;
  readonly end: number;
  readonly chunks: number;
}

export interface EndEntry extends Common {
  readonly kind: "end";
  readonly written: Stamp;
  readonly keepAudioDays?: number;
}

export interface NoteEntry extends Common {
  readonly kind: "note";
  readonly noteId: string;
  /** The meeting's title, to show with the note if the server no longer has the meeting. */
  readonly title: string;
  /** Empty for a bookmark. */
  readonly text: string;
  /** Its place on the timeline, as far as is known here. The server goes by `written`. */
  readonly atMs: number;
  readonly written: Stamp;
  /** The code of the refusal that set it aside. */
  readonly aside?: string;
}

export const keys = {
  create: (meetingId: string): string => `create/${meetingId}`,
  end: (meetingId: string): string => `end/${meetingId}`,
  keep: (meetingId: string): string => `keep/${meetingId}`,
  note: (noteId: string): string => `note/${noteId}`,
  capture: (captureId: string): string => `capture/${captureId}`,
  open: (captureId: string): string => `open/${captureId}`,
  close: (captureId: string): string => `close/${captureId}`,
  chunk: (captureId: string, seq: number): string => `chunk/${captureId}/${seq}`,
  /**
   * `index` starts again with each chunk. Keys are thus reused, and few deletions pile up while the
   * store is failing.
   */
  frame: (captureId: string, index: number): string => `frame/${captureId}/${index}`,
};

export function isSendable(entry: Entry): entry is Sendable {
  return entry.kind !== "capture" && entry.kind !== "keep";
}

/**
 * Whether an entry is audio or a note. If the server refuses it, it is set aside, never dropped.
 */
export function isContent(entry: Entry): entry is ChunkEntry | NoteEntry {
  return entry.kind === "chunk" || entry.kind === "note";
}

export function frameKeys({ captureId, loose }: CaptureEntry): string[] {
  return Array.from({ length: loose?.frames ?? 0 }, (_, index) => keys.frame(captureId, index));
}

/** Requests in the order in which they were made, chunks in recording order. */
export function inOrder(a: Entry, b: Entry): number {
  if (a.order !== b.order) return a.order - b.order;
  return a.kind === "chunk" && b.kind === "chunk" ? a.seq - b.seq : 0;
}
