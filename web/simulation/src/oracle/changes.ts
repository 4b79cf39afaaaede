import type { TimelineUpdate } from "@ieum/recorder/engine";
import type { Api } from "../settings.ts";
import type { Tally } from "../tally.ts";
import { ensureSame } from "../violation.ts";

/** A reader's copy of a timeline, made of nothing but changes applied in order. */
export class Copy {
  cursor: string | undefined;

  readonly #rows = new Map<string, { readonly id: string }>();
  #durationMs = 0;

  apply({ rows, removed, cursor, duration_ms }: TimelineUpdate["changes"]): void {
    for (const id of removed) this.#rows.delete(id);
    for (const row of rows) this.#rows.set(row.id, row);
    this.cursor = cursor;
    this.#durationMs = duration_ms;
  }

  check({ rows, totals }: Api["Timeline"]): void {
    const byId = (a: { id: string }, b: { id: string }): number => (a.id < b.id ? -1 : 1);
    const copy = [...this.#rows.values()].sort(byId);
    ensureSame(copy, rows.toSorted(byId), "changes", "the sum of the changes");
    ensureSame(this.#durationMs, totals.duration_ms, "changes", "the duration in the changes");
  }
}

/** What a recording page shows, from the changes that the recorder's polls hand it. */
export class Follower {
  readonly #tally: Tally;
  readonly #expected = new Map<string, Api["Timeline"]>();
  #copy = new Copy();

  constructor(tally: Tally) {
    this.#tally = tally;
  }

  /** The whole timeline at the moment that the server answered a poll with these changes. */
  expect(changes: Api["Changes"], timeline: Api["Timeline"]): void {
    this.#expected.set(JSON.stringify(changes), timeline);
  }

  async hear({ changes, whole }: TimelineUpdate): Promise<void> {
    if (whole) this.#copy = new Copy();
    this.#copy.apply(changes);
    const timeline = this.#expected.get(JSON.stringify(changes));
    this.#expected.clear();
    if (!timeline) return;
    this.#copy.check(timeline);
    this.#tally.count("poll compared");
  }
}
