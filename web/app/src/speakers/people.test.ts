import { expect, test } from "vitest";
import { isConversation, listPeople, longestRow } from "./people.ts";

const speaker = (number, name = null) => ({ id: `speaker-${number}`, name });
const said = (number, start_ms, end_ms) => ({
  kind: "speech",
  start_ms,
  end_ms,
  speaker: number && `speaker-${number}`,
});
const colours = (numbers) =>
  listPeople(
    numbers.map((number) => speaker(number, "Named")),
    [],
  ).map(({ colour }) => colour);

test("shares are of the speech that has a speaker, and a silent speaker needs a name", () => {
  const speakers = [speaker(10), speaker(2), speaker(3), speaker(4, "Mina")];
  const rows = [
    said(2, 0, 1000),
    said(10, 1000, 2000),
    said(null, 2000, 9000),
    said(2, 9000, 11_000),
  ];
  expect(listPeople(speakers, rows)).toMatchObject([
    { number: 2, speechMs: 3000, share: 0.75 },
    { number: 4, speechMs: 0, share: 0 },
    { number: 10, speechMs: 1000, share: 0.25 },
  ]);
});

test("a merge recolours nobody, and ten people have ten colours whatever their numbers", () => {
  expect(colours([1, 2, 3])).toEqual([1, 2, 3]);
  expect(colours([1, 3])).toEqual([1, 3]);
  expect(new Set(colours([1, 2, 11, 12, 21, 30, 31, 40, 41, 99])).size).toBe(10);
  const hundred = colours(Array.from({ length: 100 }, (_, index) => index + 1));
  expect(new Set(hundred)).toEqual(new Set([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]));
});

test("one speaker makes a conversation only with a name", () => {
  const rows = [said(1, 0, 1000)];
  expect(isConversation(listPeople([speaker(1), speaker(2)], rows))).toBe(false);
  expect(isConversation(listPeople([speaker(1, "Mina")], rows))).toBe(true);
});

test("a speaker is sampled by their own longest row", () => {
  const rows = [said(1, 0, 10), said(2, 10, 90), said(1, 90, 120), said(1, 120, 125)];
  expect(longestRow(rows, "speaker-1")).toBe(rows[2]);
});
