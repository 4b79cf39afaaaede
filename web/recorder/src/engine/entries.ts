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
  /** Lower goes first. A chunk has its capture's. */
  readonly order: number;
}

/** One moment on the steady clock and on the device's, so a later page can carry the former on. */
export interface Stamp {
  readonly steadyMs: number;
  readonly wallMs: number;
}

/** Never sent. It stays until the capture is closed and no other entry names it. */
export interface CaptureEntry extends Common {
  readonly kind: "capture";
  readonly captureId: string;
  /** Shared by the captures of one press of the button, and names their lock. */
  readonly recordingId: string;
  readonly title: string;
  /** Its meeting's, for importing audio that is set aside. */
  readonly workspaceId?: string;
  /** The first sample's time on the steady clock. */
  readonly startedAt: number;
  /** Where it starts on the meeting's timeline, as far as is known here. */
  readonly offsetMs: number;
  /** How many chunks are sealed. */
  readonly chunks: number;
  /** In samples. */
  readonly end: number;
  /** The frames that are in no chunk yet. They run without a hole from `start` to `end`. */
  readonly loose: {
    readonly start: number;
    readonly frames: number;
    readonly gap?: GapCause;
  } | null;
  readonly closed: boolean;
  readonly written: Stamp;
}

/** Never sent. An End's choice, for audio that is set aside. It stays while its meeting has a capture. */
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

/** Its audio is stored under the same key. */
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
  /** The meeting's, to name it by if the server no longer can. */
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
  /** Counted within the chunk, so a store that stays broken is owed few deletions. */
  frame: (captureId: string, index: number): string => `frame/${captureId}/${index}`,
};

export function isSendable(entry: Entry): entry is Sendable {
  return entry.kind !== "capture" && entry.kind !== "keep";
}

/** What a person made, as opposed to a request: a refusal sets it aside and never drops it. */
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
