import { expect, test } from "vitest";
import { reuse } from "../src/browser/reuse.ts";

test("the parts of a state that did not change keep their identity", () => {
  const previous = { held: null, notices: [{ id: 1 }], meetings: { a: { safeMs: 1 }, b: {} } };
  expect(reuse(previous, structuredClone(previous))).toBe(previous);

  const next = { held: { cause: "offline" }, notices: [{ id: 1 }], meetings: { a: { safeMs: 1 } } };
  const merged = reuse<typeof next | typeof previous>(previous, next);
  expect(merged).toEqual(next);
  expect(merged.notices).toBe(previous.notices);
  expect(merged.meetings.a).toBe(previous.meetings.a);
});
