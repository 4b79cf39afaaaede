/** The protocol's rules of time, written a second time. All times are the server's, in ms. */

import { type Api, DURATIONS } from "../settings.ts";
import { type Span, Spans } from "../spans.ts";
import type { History } from "./truth.ts";

const SHORTEST_PAUSE_MS = 3000;

/** A span of its capture. */
export interface Chunk extends Span {
  readonly seq: number;
  readonly gap: Api["Gap"] | null;
  readonly pcm: Uint8Array;
  /** The marks in it, in order. */
  readonly runs: readonly Span[];
}

/** A span of its capture. */
export interface Hole extends Span {
  readonly cause: Api["UnrecordedCause"];
  readonly before: Chunk | undefined;
}

/** A request that says how long ago something was, and what the server made of it. */
export interface Dating {
  readonly from: History;
  readonly sentAtMs: number;
  readonly transitMs: number;
  /** The moment that its sender meant. */
  readonly meantMs: number;
  /** How far the meeting's now was ahead of the clock. */
  readonly aheadMs: number;
}

export interface Capture {
  readonly id: string;
  readonly backlog: boolean;
  readonly dating: Dating;
  readonly startedAtMs: number;
  /** In order of position. */
  readonly chunks: Chunk[];
  /** What the server has been seen to have deleted. */
  gone: Spans;
  signalledAtMs: number;
  closedAtMs?: number;
  swept?: boolean;
  reason?: Api["CloseReason"];
  figures?: { readonly endMs: number; readonly chunks: number };
}

export class Meeting {
  readonly id: string;
  readonly title: string;
  readonly createdAtMs: number;
  readonly backlog: boolean;
  readonly captures: Capture[] = [];
  endedAtMs: number | undefined;

  constructor(id: string, title: string, createdAtMs: number, backlog: boolean) {
    this.id = id;
    this.title = title;
    this.createdAtMs = createdAtMs;
    this.backlog = backlog;
  }

  get open(): Capture | undefined {
    return this.captures.find((capture) => capture.closedAtMs === undefined);
  }

  get inOrder(): Capture[] {
    return this.captures.toSorted((a, b) => a.startedAtMs - b.startedAtMs);
  }

  get newest(): Capture | undefined {
    return this.inOrder.findLast((capture) => !capture.backlog);
  }

  /** The real time that captures cover. */
  get covered(): Spans {
    return new Spans(this.captures.map((capture) => this.#extent(capture)));
  }

  nowMs(clockMs: number): number {
    const heard = this.captures.filter((capture) => capture.chunks.length > 0);
    return Math.max(clockMs, ...heard.map((capture) => capture.startedAtMs + heardMs(capture)));
  }

  lengthMs(capture: Capture): number {
    const declaredMs = Math.min(
      capture.figures?.endMs ?? 0,
      (this.endedAtMs ?? Infinity) - capture.startedAtMs,
      owesChunks(capture) ? Infinity : heardMs(capture) + DURATIONS.interrupt_after_ms,
    );
    return Math.max(heardMs(capture), declaredMs);
  }

  offsetMs(capture: Capture): number {
    return this.covered.within(Spans.of(-Infinity, capture.startedAtMs)).size;
  }

  /** Spans of a capture, on the timeline. */
  place(capture: Capture, spans: readonly Span[]): Spans {
    const offsetMs = this.offsetMs(capture);
    return new Spans(
      spans.map(({ start, end }) => ({ start: start + offsetMs, end: end + offsetMs })),
    );
  }

  holes(capture: Capture): Hole[] {
    const holes = capture.chunks.map(({ seq, start, gap }, index): Hole => {
      const before = capture.chunks[index - 1];
      const skipped = seq !== (before ? before.seq + 1 : 0);
      const cause = skipped ? "not_uploaded" : (gap ?? "sleep");
      return { start: before?.end ?? 0, end: start, cause, before };
    });
    const explained = capture.reason === "sleep" ? "sleep" : "microphone";
    holes.push({
      start: heardMs(capture),
      end: this.lengthMs(capture),
      cause: owesChunks(capture) ? "not_uploaded" : explained,
      before: capture.chunks.at(-1),
    });
    return holes.filter(({ start, end }) => start < end);
  }

  /** `after` holds the captures that end where the pause begins. */
  pauses(): { atMs: number; durationMs: number; after: Capture[] }[] {
    const { parts } = this.covered;
    const pauses = parts.slice(0, -1).map(({ end }, index) => ({
      atMs: new Spans(parts.slice(0, index + 1)).size,
      durationMs: (parts[index + 1]?.start ?? end) - end,
      after: this.captures.filter((capture) => this.#extent(capture).end === end),
    }));
    return [...pauses, ...this.#cutOff()].filter(
      ({ durationMs }) => durationMs >= SHORTEST_PAUSE_MS,
    );
  }

  /** From an interruption that nothing followed, to the meeting's end. */
  #cutOff(): ReturnType<Meeting["pauses"]> {
    const untilMs = Math.max(...this.captures.map((capture) => this.#extent(capture).end));
    const last = this.inOrder.findLast((capture) => this.#extent(capture).end === untilMs);
    if (this.endedAtMs === undefined || !last || pauseCause(last) === "paused") return [];
    return [{ atMs: this.covered.size, durationMs: this.endedAtMs - untilMs, after: [last] }];
  }

  #extent(capture: Capture): Span {
    return { start: capture.startedAtMs, end: capture.startedAtMs + this.lengthMs(capture) };
  }
}

export function pauseCause({ reason }: Capture): Api["PauseCause"] {
  return reason === "paused" || reason === "left" ? "paused" : "interrupted";
}

function heardMs({ chunks }: Capture): number {
  return chunks.at(-1)?.end ?? 0;
}

function owesChunks({ figures, chunks }: Capture): boolean {
  return figures !== undefined && chunks.length < figures.chunks;
}
