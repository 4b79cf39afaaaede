import { expect, test } from "vitest";
import { withHeld } from "./holds.ts";

const row = (id, start_ms, end_ms, text) => ({ kind: "speech", id, start_ms, end_ms, text });
const whole = row("whole", 0, 4000, "Shall we? Yes.");
const [left, right] = [row("left", 0, 3000, "Shall we?"), row("right", 3000, 4000, "Yes.")];
const next = row("next", 4000, 5000, "Good.");
const shown = (lines, ...edited) =>
  withHeld(lines, [], edited).map(({ id, hold }) => (hold ? `${id} ${hold}` : id));

test("a row that is being edited stands for its parts", () => {
  expect(shown([left, right, next], whole)).toEqual(["whole split", "next"]);
  expect(shown([next], whole)).toEqual(["whole gone", "next"]);
});

test("it has the speaker of its longest part", () => {
  const parts = [
    { ...left, end_ms: 1000, speaker: "speaker-1" },
    { ...right, start_ms: 1000, speaker: "speaker-2" },
  ];
  expect(withHeld(parts, [], [whole])).toMatchObject([{ speaker: "speaker-2" }]);
});

test("parts show if one was changed or is being edited", () => {
  const all = ["left", "whole split", "right"];
  expect(shown([left, { ...right, text: "No." }], whole)).toEqual(all);
  expect(shown([left, right], whole, right)).toEqual(all);
});

test("a new transcript's row shows only if it has more than the edited one", () => {
  expect(shown([row("new", 0, 4100, whole.text)], whole)).toEqual(["whole gone"]);
  expect(shown([row("new", 0, 4100, "Shall we? No.")], whole)).toEqual(["whole gone"]);
  expect(shown([row("new", 0, 6000, "Shall we? Yes. Good.")], whole)).toContain("new");
});
