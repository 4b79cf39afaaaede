import type { OutboxNote } from "@ieum/recorder";
import type { Note } from "../api/types.ts";

/** A note, or with no text a bookmark, as it stands among the transcript's rows. */
export interface NoteLine {
  readonly kind: "note";
  readonly id: string;
  readonly start_ms: number;
  readonly text: string;
  readonly state: "stored" | "waiting" | "refused";
}

/** Merges the server's notes with the outbox's, in order. A note that is in both is listed once. */
export function noteLines(stored: readonly Note[], local: readonly OutboxNote[]): NoteLine[] {
  const lines = new Map<string, NoteLine>();
  for (const { id, at_ms, text } of stored) {
    lines.set(id, { kind: "note", id, start_ms: at_ms, text, state: "stored" });
  }
  for (const { id, atMs, text, problem } of local) {
    const state = problem ? "refused" : "waiting";
    if (!lines.has(id)) lines.set(id, { kind: "note", id, start_ms: atMs, text, state });
  }
  return [...lines.values()].sort((a, b) => a.start_ms - b.start_ms);
}
