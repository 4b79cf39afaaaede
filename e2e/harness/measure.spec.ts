import { expect, test } from "@playwright/test";
import { type Hearing, measure } from "./measure.ts";
import { concat, noise, SAMPLES_PER_MS, silence } from "./sound.ts";

const SOUND = noise("laptop", 5000).map((sample) => sample || 1);
const CLEAN = { owedMs: 4000, lostMs: 0, lostFromOutboxMs: 0, doubledMs: 0, strayMs: 0 };

const part = (fromMs: number, untilMs: number): Int16Array =>
  SOUND.subarray(fromMs * SAMPLES_PER_MS, untilMs * SAMPLES_PER_MS);

function hearing(samples: Int16Array, more: Partial<Hearing> = {}): Hearing {
  const times = Float64Array.from(samples, (_, index) => index / SAMPLES_PER_MS);
  return { samples, times, owed: [{ from: 0, until: 4000 }], unreportedMs: 0, ...more };
}

const against = (...tracks: Int16Array[]) =>
  measure({ tabs: [[hearing(SOUND)]], reachedOutbox: [], tracks });

test("finds nothing wrong with audio that is split over tracks and has holes", () => {
  const first = concat(part(0, 1000), silence(3000), part(1000, 2500));
  expect(against(first, part(2500, 4200))).toEqual(CLEAN);
});

test("notices a single missing sample", () => {
  const track = concat(SOUND.subarray(0, 20_000), SOUND.subarray(20_001));
  expect(against(track)).toEqual({ ...CLEAN, lostMs: 1 });
});

test("counts loss at the start, in the middle and at the end", () => {
  const track = concat(part(10, 1000), silence(200), part(1200, 3997));
  expect(against(track)).toEqual({ ...CLEAN, lostMs: 213 });
  expect(against()).toEqual({ ...CLEAN, lostMs: 4000 });
});

test("counts what is doubled, within a track or across two", () => {
  expect(against(concat(part(0, 2000), part(1750, 4000)))).toEqual({ ...CLEAN, doubledMs: 250 });
  expect(against(part(0, 4000), part(1000, 2000))).toEqual({ ...CLEAN, doubledMs: 1000 });
});

test("counts audio that is out of order, or that nobody captured", () => {
  const swapped = concat(part(0, 1000), part(2000, 3000), part(1000, 2000), part(3000, 4000));
  expect(against(swapped)).toEqual({ ...CLEAN, strayMs: 1000 });
  expect(against(concat(part(0, 4000), noise("other", 50)))).toEqual({ ...CLEAN, strayMs: 50 });
});

test("counts a second device's sound in a track", () => {
  const phone = noise("phone", 300);
  const tabs = [[hearing(SOUND)], [hearing(phone, { owed: [] })]];
  const tracks = [concat(part(0, 4000), phone)];
  expect(measure({ tabs, reachedOutbox: [], tracks })).toEqual({ ...CLEAN, strayMs: 300 });
});

test("after a crash, owes everything up to the moment of death", () => {
  const tabs = [[hearing(part(0, 3600), { unreportedMs: 400 })]];
  const keptUntil = (ms: number) => measure({ tabs, reachedOutbox: [], tracks: [part(0, ms)] });
  expect(keptUntil(3850)).toEqual({ ...CLEAN, lostMs: 150 });
  expect(keptUntil(3000)).toEqual({ ...CLEAN, lostMs: 1000 });
});

test("counts what was in the outbox and is in no track", () => {
  const reachedOutbox = [part(3750, 4000), part(4000, 4250)];
  const result = measure({ tabs: [[hearing(SOUND)]], reachedOutbox, tracks: [part(0, 4000)] });
  expect(result).toEqual({ ...CLEAN, lostFromOutboxMs: 250 });
});
