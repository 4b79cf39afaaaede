import { expect, test } from "vitest";
import { deadline } from "./deadline.ts";

test.each([
  ["Monday", "en", "Monday, March 12, 2040"],
  ["월요일", "ko", "2040년 3월 12일 월요일"],
  ["2040-03-12", "en", "Monday, March 12, 2040"],
  ["Monday at 3", "en", "Monday, March 12, 2040 (Monday at 3)"],
  ["March 1", "en", "Monday, March 12, 2040 (March 1)"],
  ["2일", "ko", "2040년 3월 12일 월요일 (2일)"],
])("a deadline said as %s is repeated only if that adds to its day", (due, language, shown) => {
  expect(deadline({ due, due_date: "2040-03-12" }, language)).toBe(shown);
});

test("a deadline with no day stays as it was said", () => {
  expect(deadline({ due: "soon" }, "en")).toBe("soon");
});

test("only words that are shown are quoted", () => {
  const quoted = (due, due_date) => deadline({ due, due_date }, "en", true);
  expect(quoted("soon")).toBe("“soon”");
  expect(quoted("tomorrow", "2040-03-12")).toBe("Monday, March 12, 2040 (“tomorrow”)");
  expect(quoted("Monday", "2040-03-12")).toBe("Monday, March 12, 2040");
});
