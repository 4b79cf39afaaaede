/** The outbox as the page shows it. */

import type { OutboxMeeting, UnsentAudio } from "../state.ts";
import {
  type CaptureEntry,
  type Entry,
  inOrder,
  isContent,
  SAMPLES_PER_MS,
  type Stamp,
} from "./entries.ts";

export interface Summary {
  readonly meetings: Record<string, OutboxMeeting>;
  readonly unsent: UnsentAudio[];
  /** On the steady clock: when the oldest audio that waits was recorded. */
  readonly waitingSince: number;
}

/** A chunk, or a capture's loose frames. */
interface Piece {
  readonly capture: CaptureEntry;
  readonly startMs: number;
  readonly durationMs: number;
  readonly aside?: string;
}

export function summarize(entries: readonly Entry[]): Summary {
  const byMeeting = new Map<string, Entry[]>();
  for (const entry of entries.toSorted(inOrder)) {
    const group = byMeeting.get(entry.meetingId) ?? [];
    byMeeting.set(entry.meetingId, group);
    group.push(entry);
  }
  const meetings: Record<string, OutboxMeeting> = {};
  const unsent: UnsentAudio[] = [];
  let waitingSince = Number.POSITIVE_INFINITY;
  for (const [id, group] of byMeeting) {
    const pieces = piecesOf(group);
    const waiting = pieces.filter((piece) => !piece.aside);
    const aside = pieces.filter((piece) => piece.aside);
    if (group.some(isUnfinished)) meetings[id] = describe(id, group, waiting, aside);
    if (waiting[0]) waitingSince = Math.min(waitingSince, recordedAt(waiting[0]));
    if (!aside[0]?.aside) continue;
    unsent.push({
      meetingId: id,
      title: aside[0].capture.title,
      workspaceId: aside[0].capture.workspaceId,
      recordedAt: toDate(recordedAt(aside[0]), aside[0].capture.written),
      durationMs: totalMs(aside),
      problem: aside[0].aside,
      keepAudioDays: group.find((entry) => entry.kind === "keep")?.days,
    });
  }
  return { meetings, unsent, waitingSince };
}

function describe(id: string, group: Entry[], waiting: Piece[], aside: Piece[]): OutboxMeeting {
  const captures = group.filter((entry) => entry.kind === "capture");
  const create = group.find((entry) => entry.kind === "create");
  const close = group.findLast((entry) => entry.kind === "close");
  const end = group.find((entry) => entry.kind === "end");
  const note = group.find((entry) => entry.kind === "note");
  const [first] = captures;
  const ends = captures.map((capture) => capture.offsetMs + capture.end / SAMPLES_PER_MS);
  const durationMs = Math.round(Math.max(0, ...ends));
  const safeUntilMs = waiting[0] ? onTimelineMs(waiting[0]) : durationMs;
  const asideMs = totalMs(aside.filter((piece) => onTimelineMs(piece) < safeUntilMs));
  return {
    id,
    title: (captures.at(-1) ?? note)?.title ?? "",
    onlyHere: create !== undefined,
    private: create?.private === true,
    eventId: create?.eventId,
    workspaceId: (create ?? first)?.workspaceId,
    interrupted: close?.reason === "interrupted" && captures.every(({ closed }) => closed),
    ending: end !== undefined,
    createdAt: first
      ? toDate(first.startedAt, first.written)
      : ((note ?? end)?.written.wallMs ?? 0),
    durationMs,
    safeMs: Math.max(0, Math.round(safeUntilMs - asideMs)),
    waitingMs: totalMs(waiting),
  };
}

/** In recording order. */
function piecesOf(group: readonly Entry[]): Piece[] {
  const chunks = group.filter((entry) => entry.kind === "chunk");
  return group.flatMap((capture) => {
    if (capture.kind !== "capture") return [];
    const piece = (start: number, samples: number, aside?: string): Piece => ({
      capture,
      startMs: start / SAMPLES_PER_MS,
      durationMs: samples / SAMPLES_PER_MS,
      aside,
    });
    const { captureId, loose, end } = capture;
    const pieces = chunks
      .filter((chunk) => chunk.captureId === captureId)
      .map(({ start, samples, aside }) => piece(start, samples, aside));
    return loose ? [...pieces, piece(loose.start, end - loose.start)] : pieces;
  });
}

function isUnfinished(entry: Entry): boolean {
  if (entry.kind === "capture") return !entry.closed;
  if (entry.kind === "keep") return false;
  return !isContent(entry) || !entry.aside;
}

function recordedAt({ capture, startMs }: Piece): number {
  return capture.startedAt + startMs;
}

function onTimelineMs({ capture, startMs }: Piece): number {
  return capture.offsetMs + startMs;
}

function totalMs(pieces: readonly Piece[]): number {
  return Math.round(pieces.reduce((sum, piece) => sum + piece.durationMs, 0));
}

function toDate(steadyMs: number, stamp: Stamp): number {
  return Math.round(steadyMs - (stamp.steadyMs - stamp.wallMs));
}
