import { describe, expect, test } from "vitest";
import { spans, totals, turns } from "./shape.ts";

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
      damaged: 0,
      not_uploaded: 0,
      silence: 20,
      paused: 7000,
    };
    expect(totals(rows, 50)).toEqual(expected);
  });

  test("does not call audio unrecorded that is damaged, or still on its device", () => {
    const rows = ["sleep", "damaged", "not_uploaded"].map((cause, index) =>
      row("unrecorded", cause, index * 10, index * 11 + 1, { cause }),
    );
    expect(totals(rows, 30)).toMatchObject({ unrecorded: 1, damaged: 2, not_uploaded: 3 });
  });

  test("gives each column to whoever speaks longest in it", () => {
    const said = (speaker, start, end) => row("speech", "", start, end, { speaker });
    const rows = [
      said("a", 0, 13),
      said("b", 13, 16),
      said("a", 16, 22),
      said("b", 22, 30),
      said(null, 45, 60),
    ];
    expect([...turns(rows, 50, 5)]).toEqual([
      ["a", [[0, 20]]],
      ["b", [[20, 30]]],
      [null, [[40, 50]]],
    ]);
  });

  test("draws over gaps that are too thin to see", () => {
    const rows = [speech("a", 0, 10), speech("b", 12, 20), speech("c", 30, 40)];
    expect(spans(rows, ["speech"], 2)).toEqual([
      [0, 20],
      [30, 40],
    ]);
  });
});
