import { expect, test } from "vitest";
import { decode, encode as encodeTalk, markOf } from "../src/sound.ts";
import type { Span } from "../src/spans.ts";

const first = { start: markOf(1, 500), end: markOf(1, 1300) };
const second = { start: markOf(7, 90_000), end: markOf(7, 90_001) };
const encode = (span: Span) => encodeTalk(span, (realMs) => (realMs < 1024 ? 4711 : 0));
const bytes = (samples: ArrayLike<number>) => new Uint8Array(Int16Array.from(samples).buffer);

test("audio tells which press recorded each millisecond, and when", () => {
  const joined = [...encode(first), ...encode(second), ...encode(first)];
  expect(decode(bytes(joined))).toEqual([first, second, first]);
});

test("audio that was mixed, shifted or zeroed is not taken for a microphone's", () => {
  const samples = encode(first);
  const other = encode({ start: markOf(2, 500), end: markOf(2, 1300) });
  const mixed = samples.map((sample, index) => sample + (other[index] ?? 0));
  for (const damaged of [mixed, samples.slice(1, -15), new Int16Array(16)]) {
    expect(() => decode(bytes(damaged))).toThrow("no microphone gave");
  }
});
