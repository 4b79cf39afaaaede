import { describe, expect, test } from "vitest";
import { applyChanges, inBlocks, rowAt } from "./timeline.ts";

const row = (kind, id, start_ms, end_ms, more = {}) => ({ kind, id, start_ms, end_ms, ...more });
const speech = (id, start, end, text = id) => row("speech", id, start, end, { text });
const pause = (id, at) => row("pause", id, at, at, { cause: "paused", duration_ms: 7000 });
const changes = (rows, removed = [], duration_ms = 0) => ({
  rows,
  removed,
  speakers: [{ id: "speaker-1", name: null }],
  cursor: "c",
  provisional: "",
  duration_ms,
});
const ids = (rows) => rows.map(({ id }) => id);

describe("applying changes", () => {
  test("puts a late row in its place, and a pause before what follows it", () => {
    const known = applyChanges(undefined, changes([speech("c", 9, 12), speech("a", 0, 3)]));
    const next = applyChanges(known, changes([speech("b", 4, 9), pause("p", 9)]));
    expect(ids(next.rows)).toEqual(["a", "b", "p", "c"]);
  });

  test("replaces by id, and ignores the removal of a row that it never had", () => {
    const known = applyChanges(undefined, changes([speech("a", 0, 3), speech("b", 4, 5)]));
    const next = applyChanges(known, changes([speech("a", 0, 4, "new")], ["b", "unknown"]));
    expect(next.rows).toEqual([speech("a", 0, 4, "new")]);
  });

  test("leaves a corrected row ahead of one that has the same times", () => {
    const known = applyChanges(undefined, changes([speech("a", 0, 3), speech("b", 0, 3)]));
    const next = applyChanges(known, changes([speech("a", 0, 3, "corrected")]));
    expect(next.rows).toEqual([speech("a", 0, 3, "corrected"), speech("b", 0, 3)]);
  });

  test("takes a new name that comes with no row and the same cursor", () => {
    const known = applyChanges(undefined, changes([speech("a", 0, 3)]));
    const speakers = [{ id: "speaker-1", name: "Mina" }];
    const next = applyChanges(known, { ...changes([]), speakers });
    expect(next.speakers).toEqual(speakers);
    expect(next.rows).toBe(known.rows);
  });

  test("takes a guess at the next words, which is no row, and drops it again", () => {
    const known = applyChanges(undefined, changes([speech("a", 0, 3)]));
    const guessed = applyChanges(known, { ...changes([]), provisional: "we dec" });
    expect(guessed.provisional).toBe("we dec");
    expect(guessed.rows).toBe(known.rows);
    expect(applyChanges(guessed, changes([speech("b", 4, 5)])).provisional).toBe("");
  });

  test("keeps the identity of whatever did not change", () => {
    const known = applyChanges(undefined, changes([speech("a", 0, 3)]));
    expect(applyChanges(known, changes([]))).toBe(known);
    expect(applyChanges(known, changes([], [], 50))).toMatchObject({ durationMs: 50 });
    expect(applyChanges(known, changes([], [], 50)).rows).toBe(known.rows);
    expect(applyChanges(known, changes([speech("b", 4, 5)])).rows[0]).toBe(known.rows[0]);
  });
});

test("a late row changes only its own block", () => {
  const rows = Array.from({ length: 3000 }, (_, i) => speech(`r${i}`, i * 4800, i * 4800 + 4000));
  const known = applyChanges(undefined, changes(rows));
  const before = inBlocks(known.rows);
  const after = inBlocks(applyChanges(known, changes([speech("late", 4100, 4700)])).rows);
  expect(before.flatMap((block) => block.rows)).toEqual(rows);
  expect(after[0].rows).toHaveLength(before[0].rows.length + 1);
  expect(after.slice(1)).toEqual(before.slice(1));
});

test("a moment of silence leads to the next row, or to the last", () => {
  const rows = [speech("a", 0, 3), speech("b", 10, 12)];
  expect([2, 5, 99].map((ms) => rowAt(rows, ms).id)).toEqual(["a", "b", "b"]);
});
