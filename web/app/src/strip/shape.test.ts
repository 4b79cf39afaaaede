import { describe, expect, test } from "vitest";
import { spans, totals } from "./shape.ts";

const row = (kind, id, start_ms, end_ms, more = {}) => ({ kind, id, start_ms, end_ms, ...more });
const speech = (id, start, end, text = id) => row("speech", id, start, end, { text });
const pause = (id, at) => row("pause", id, at, at, { cause: "paused", duration_ms: 7000 });

describe("the strip", () => {
  test("counts each moment once where two devices overlap", () => {
    const rows = [
      speech("a", 0, 10),
      speech("b", 5, 8),
      row("untranscribed", "u", 6, 20),
      { ...row("untranscribed", "c", 8, 13), cause: "unclear" },
      row("unrecorded", "n", 15, 30),
      pause("p", 30),
    ];
    const expected = {
      speech: 10,
      unclear: 3,
      untranscribed: 7,
      unrecorded: 10,
      silence: 20,
      paused: 7000,
    };
    expect(totals(rows, 50)).toEqual(expected);
  });

  test("draws over gaps that are too thin to see", () => {
    const rows = [speech("a", 0, 10), speech("b", 12, 20), speech("c", 30, 40)];
    expect(spans(rows, ["speech"], 2)).toEqual([
      [0, 20],
      [30, 40],
    ]);
  });
});
