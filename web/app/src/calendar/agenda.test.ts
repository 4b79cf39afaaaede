import { expect, test } from "vitest";
import { nearest } from "./agenda.ts";

const day = [
  { title: "holiday", all_day: true, starts_at: 0, ends_at: 24 },
  ...[9, 10, 13, 15, 17].map((at) => ({ title: `${at}`, starts_at: at, ends_at: at + 1 })),
];

test.each([
  [8, ["9", "10", "13"]],
  [10.5, ["10", "13", "15"]],
  [14, ["holiday", "15", "17"]],
  [20, ["holiday", "15", "17"]],
])("at %d o'clock a full day shows %j", (now, titles) => {
  expect(nearest(day, now).map(({ title }) => title)).toEqual(titles);
});
