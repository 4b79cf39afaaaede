import { describe, expect, test } from "vitest";
import { clock, daysAgo, duration, fileSize, percent, roughDuration } from "./format.ts";
import { en, ko } from "./strings.ts";

function flatten(strings, prefix = "") {
  return Object.entries(strings).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

describe("the strings", () => {
  test("of every feature's folder are all there, none replaced by another feature's", () => {
    const files = import.meta.glob(["./common.ts", "../*/strings.ts", "!./strings.ts"], {
      eager: true,
    });
    const written = Object.values(files).flatMap((file) => flatten(file.en));
    expect(flatten(en).sort()).toEqual(written.sort());
  });

  test("have the same placeholders in both languages", () => {
    const placeholders = (strings) =>
      Object.fromEntries(
        flatten(strings).map(([key, text]) => [key, text.match(/{{\w+}}/g)?.sort()]),
      );
    expect(placeholders(ko)).toEqual(placeholders(en));
  });

  test("are all in Korean in the Korean table", () => {
    expect(flatten(ko).filter(([, text]) => !/[가-힣]/.test(text))).toEqual([]);
  });

  test("put no particle that depends on the last syllable after a placeholder", () => {
    expect(flatten(ko).filter(([, text]) => /}}[’)]?[이가을를은는와과로]/.test(text))).toEqual([]);
  });

  test("keep the protocol's words from users", () => {
    const jargon = /\b(lease|chunk|epoch|outbox|capture|frame)s?\b/i;
    expect(flatten(en).filter(([, text]) => jargon.test(text))).toEqual([]);
  });
});

test.each([
  [0, "0:00"],
  [59_999, "0:59"],
  [245_000, "4:05"],
  [3_845_000, "1:04:05"],
])("%i ms on the clock is %s", (ms, text) => expect(clock(ms)).toBe(text));

test.each([
  [0, "0 sec", "0초"],
  [200, "1 sec", "1초"],
  [59_600, "1 min", "1분"],
  [200_000, "3 min 20 sec", "3분 20초"],
  [620_000, "10 min", "10분"],
  [3_590_000, "1 hr", "1시간"],
  [3_900_000, "1 hr 5 min", "1시간 5분"],
])("%i ms in words is %s", (ms, english, korean) => {
  expect([duration(ms, "en"), duration(ms, "ko")]).toEqual([english, korean]);
});

test("a rough duration is whole minutes, but never none", () => {
  expect(roughDuration(100_000, "en")).toBe("2 min");
  expect(roughDuration(20_000, "en")).toBe("20 sec");
});

test("a share is 100% only when it is whole", () => {
  expect([0, 0.999, 1].map((share) => percent(share, "en"))).toEqual(["0%", "99%", "100%"]);
});

test("a file's size has three figures at most", () => {
  const sizes = [0, 48_213, 12_345_678, 8 * 2 ** 30].map((bytes) => fileSize(bytes, "en"));
  expect(sizes).toEqual(["0 kB", "48.2 kB", "12.3 MB", "8.59 GB"]);
});

test("yesterday starts at midnight, not 24 hours ago", () => {
  const now = new Date(2026, 2, 9, 0, 5).getTime();
  expect(daysAgo(new Date(2026, 2, 9, 0, 1).getTime(), now)).toBe(0);
  expect(daysAgo(new Date(2026, 2, 8, 23, 55).getTime(), now)).toBe(1);
});
