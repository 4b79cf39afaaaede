import { expect, test } from "vitest";
import { placeRows } from "./paragraphs.ts";
import { offerRuns, rowsOf } from "./runs.ts";

const PEOPLE = [
  { id: "A", colour: 1, name: null },
  { id: "B", colour: 2, name: null },
];
const t = (key) => key;
const OTHER_KINDS = { "|": "pause", "*": "note", "~": "untranscribed" };

/** A letter is a speech row of that speaker, and "?" one of nobody. Its id is its position. */
const lines = (script) =>
  [...script].map((sign, index) => ({
    id: String(index),
    kind: OTHER_KINDS[sign] ?? "speech",
    speaker: sign === "?" ? null : sign,
  }));

/** The script with a space before each heading. */
function headed(script, awaited = false) {
  const places = placeRows(lines(script), PEOPLE, awaited, t);
  return [...script]
    .map((sign, index) => (places.get(String(index))?.name ? ` ${sign}` : sign))
    .join("");
}

test("a paragraph ends at another speaker or a pause, and not at a note or unclear words", () => {
  expect(headed("AABA*A~A|A")).toBe(" AA B A*A~A| A");
});

test("rows that wait for their labels have no heading, and those left without one do", () => {
  expect(headed("A?B??", true)).toBe(" A ? B??");
  expect(headed("A?B??", false)).toBe(" A ? B ??");
});

test("headings only ever appear as labels arrive", () => {
  const steps = ["AB???", "ABB??", "ABBA?", "ABBAA"].map((script) => headed(script, true));
  expect(steps).toEqual([" A B???", " A BB??", " A BB A?", " A BB AA"]);
});

test("one unnamed speaker gets no headings or colour", () => {
  expect(placeRows(lines("AA?"), PEOPLE.slice(0, 1), false, t).size).toBe(0);
});

test("a run is a row, its paragraph, or all speech from it to a later row", () => {
  const runs = offerRuns(lines("BAA~AB|A"), "2");
  const ids = (scope) => rowsOf(runs, scope).map(({ id }) => id);
  expect(ids("2")).toEqual(["2"]);
  expect(ids("paragraph")).toEqual(["1", "2", "4"]);
  expect(ids("7")).toEqual(["2", "4", "5", "7"]);
});
