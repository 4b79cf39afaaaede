/** The page's copy of a meeting's timeline, kept up to date from the server's changes. */

import { replaceEqualDeep } from "@tanstack/react-query";
import type { Changes, Row, Speaker } from "../api/types.ts";
import type { NoteLine } from "../notes/note-lines.ts";

export interface Timeline {
  readonly rows: readonly Row[];
  readonly speakers: readonly Speaker[];
  readonly cursor: string;
  readonly durationMs: number;
  /** A guess at the sentence that is being spoken, or nothing. */
  readonly provisional: string;
}

/**
 * Applies a poll's changes. Unchanged rows stay the same objects, and so does either list if
 * nothing in it changed, so that React can skip them.
 */
export function applyChanges(known: Timeline | undefined, changes: Changes): Timeline {
  const { cursor, duration_ms: durationMs, provisional } = changes;
  const speakers = replaceEqualDeep(known?.speakers, changes.speakers);
  if (known && changes.rows.length + changes.removed.length === 0) {
    const same = known.cursor === cursor && known.durationMs === durationMs;
    return same && known.speakers === speakers && known.provisional === provisional
      ? known
      : { rows: known.rows, speakers, cursor, durationMs, provisional };
  }
  // A changed row keeps its place in the map, so a correction cannot swap rows with equal times.
  const byId = new Map(known?.rows.map((row) => [row.id, row]));
  for (const id of changes.removed) byId.delete(id);
  for (const row of changes.rows) byId.set(row.id, row);
  return { rows: [...byId.values()].sort(inOrder), speakers, cursor, durationMs, provisional };
}

export type Line = Row | NoteLine;

/** Puts the notes among the rows, each after the rows that had begun when it was made. */
export function withNotes(rows: readonly Row[], notes: readonly NoteLine[]): readonly Line[] {
  return notes.length === 0 ? rows : [...rows, ...notes].sort((a, b) => a.start_ms - b.start_ms);
}

export interface Block {
  readonly index: number;
  readonly rows: readonly Line[];
}

const BLOCK_MS = 3 * 60_000;

/** Groups rows by time, not by count, so that a late row changes one block only. */
export function inBlocks(rows: readonly Line[]): Block[] {
  const blocks: { index: number; rows: Line[] }[] = [];
  for (const row of rows) {
    const index = Math.floor(row.start_ms / BLOCK_MS);
    const last = blocks.at(-1);
    if (last?.index === index) last.rows.push(row);
    else blocks.push({ index, rows: [row] });
  }
  return blocks;
}

/** The row under a moment, else the next one, else the last. */
export function rowAt(rows: readonly Row[], atMs: number): Row | undefined {
  return rows.find((row) => row.end_ms >= atMs) ?? rows.at(-1);
}

/**
 * The last speech row that has begun by `atMs`. It allows 1 ms, because the player seeks to a
 * sample, which may lie just before the row's start.
 */
export function spokenAt(rows: readonly Row[], atMs: number): Row | undefined {
  return rows.findLast((row) => row.kind === "speech" && row.start_ms <= atMs + 1);
}

function inOrder(a: Row, b: Row): number {
  const pausesFirst = Number(b.kind === "pause") - Number(a.kind === "pause");
  return a.start_ms - b.start_ms || pausesFirst || a.end_ms - b.end_ms;
}
