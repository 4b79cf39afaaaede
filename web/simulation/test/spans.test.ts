import { expect, test } from "vitest";
import { Random } from "../src/random.ts";
import { Spans } from "../src/spans.ts";

const ALL = Array.from({ length: 40 }, (_, index) => index);
const members = (spans: Spans) => ALL.filter((one) => spans.overlaps(one, one + 1));

test("spans behave as the sets of integers that they stand for", () => {
  const random = new Random(1);
  const draw = () => {
    const starts = Array.from({ length: random.between(0, 5) }, () => random.between(0, 30));
    const parts = starts.map((start) => ({ start, end: start + random.between(-1, 9) }));
    const has = (one: number) => parts.some(({ start, end }) => start <= one && one < end);
    return { spans: new Spans(parts), has };
  };
  for (let round = 0; round < 500; round += 1) {
    const [a, b] = [draw(), draw()];
    expect(a.spans.size).toBe(ALL.filter(a.has).length);
    expect(members(a.spans.plus(b.spans))).toEqual(ALL.filter((n) => a.has(n) || b.has(n)));
    expect(members(a.spans.minus(b.spans))).toEqual(ALL.filter((n) => a.has(n) && !b.has(n)));
    expect(members(a.spans.within(b.spans))).toEqual(ALL.filter((n) => a.has(n) && b.has(n)));
  }
});
