import { describe, expect, test } from "vitest";
import { EarlySeal } from "../src/engine/early-seal.ts";
import { Browser } from "./support/browser.ts";
import { hiss, mix, type Sound, samplesOf, seeded, talk, tone } from "./support/sounds.ts";

const BLOCK_MS = 50;
const NEVER_FULL_MS = 30_000;

/** When each chunk is sealed, early or full. */
function sealsOf(sound: Sound, durationMs: number, chunkMs = NEVER_FULL_MS) {
  const [rule, seals] = [new EarlySeal(chunkMs), [] as number[]];
  for (let nowMs = BLOCK_MS; nowMs <= durationMs; nowMs += BLOCK_MS) {
    rule.hear(samplesOf(sound, BLOCK_MS * 16, (nowMs - BLOCK_MS) * 16));
    if (!rule.isDue && nowMs - (seals.at(-1) ?? 0) < chunkMs) continue;
    rule.sealed();
    seals.push(nowMs);
  }
  return seals;
}

/** A chunk that holds this much of a pause, and little more. */
function expectSealAfter(pauseMs: number, sinceMs: number, seals: number[]) {
  const waitedMs = seals.map((atMs) => atMs - sinceMs);
  expect(waitedMs).toContainEqual(expect.toSatisfy((ms) => ms >= pauseMs && ms <= pauseMs + 300));
}

describe("the rule", () => {
  test.each([
    [1000, 1200],
    [5000, 800],
    [9000, 550],
    [14_000, 350],
    [20_000, 220],
  ])("after %i ms of speech, a chunk ends with the %i ms that the server needs", (ms, pauseMs) => {
    const endMs = 1000 + ms;
    const seals = sealsOf(mix(hiss(30), talk(3000, [1000, endMs])), endMs + 5000);
    expectSealAfter(pauseMs, endMs, seals);
    expect(seals[0]).toBeGreaterThan(endMs);
    expect(seals.length).toBeLessThanOrEqual(2);
  });

  test.each<[string, number, Sound]>([
    ["exact zeros, as noise suppression gives", 3000, () => 0],
    ["a quiet microphone", 60, hiss(2)],
    ["a loud fan", 3000, hiss(1000)],
    ["mains hum", 1000, mix(tone(2000, 60), hiss(30))],
    ["a held chord", 3000, mix(tone(200, 262), tone(200, 330), tone(200, 392))],
  ])("a pause is found in %s", (_, amplitude, room) => {
    const seals = sealsOf(mix(room, talk(amplitude, [3000, 8000])), 12_000);
    expectSealAfter(800, 8000, seals);
    expect(seals[0]).toBeGreaterThan(8000);
  });

  test("a breath between words is no pause, and a soft noise in a pause is no word", () => {
    const sound = mix(hiss(3), talk(8000, [1000, 3000], [3500, 6000]), talk(150, [6400, 6800]));
    const seals = sealsOf(sound, 7200);
    expect(seals).toHaveLength(1);
    expectSealAfter(800, 6000, seals);
  });

  const fan = hiss(3000);
  test.each<[string, Sound]>([
    ["exact zeros", () => 0],
    ["rounding noise that comes and goes", (atMs) => (atMs % 4000 < 1000 ? fan(atMs) / 1500 : 0)],
    ["a quiet room", hiss(30)],
    ["loud noise", hiss(8000)],
    ["a fan that starts", (atMs) => (atMs > 3000 ? fan(atMs) : 0)],
    ["a tone", tone(4000, 440)],
    ["a ticking clock", mix(hiss(30), (atMs) => (atMs % 2000 < 5 ? fan(atMs) : 0))],
    ["talk with no pause", talk(3000, [0, 20_000])],
  ])("no chunk is sealed early for %s", (_, sound) => {
    expect(sealsOf(sound, 20_000, 5000)).toEqual([5000, 10_000, 15_000, 20_000]);
  });

  test("no sound makes more than twice the chunks, and four more", () => {
    const durationMs = 60_000;
    let nearest = Number.POSITIVE_INFINITY;
    for (let seed = 1; seed <= 12; seed += 1) {
      const random = seeded(seed);
      const chunkMs = [1000, 5000, 10_000][seed % 3] ?? 0;
      const [periodMs, share, noise] = [1100 + 2000 * random(), random() / 3, hiss(9000, seed)];
      const bursts: Sound = (atMs) => (atMs % periodMs < share * periodMs ? noise(atMs) : 0);
      const seals = sealsOf(bursts, durationMs, chunkMs);
      const spare = (2 * durationMs) / chunkMs + 4 - seals.length;
      expect(spare, `seed ${seed}`).toBeGreaterThanOrEqual(0);
      nearest = Math.min(nearest, spare);
    }
    expect(nearest, "some sound reaches the bound").toBeLessThanOrEqual(1);
  });
});

describe("the recorder", () => {
  const sound = talk(3000, [500, 2000], [6000, 7500]);
  const startsMs = ({ wire }: Browser) => wire.of("chunk").map(({ fields }) => +fields.start / 16);

  async function record(browser: Browser) {
    const { page } = await browser.record();
    page.microphone.sound = sound;
    return page;
  }

  test("it sends a sentence at its pause, and each sample once", async () => {
    const browser = new Browser();
    const page = await record(browser);
    await browser.run(3000);
    expect(startsMs(browser)).toEqual([0]);

    await browser.run(7000);
    await browser.wait(page.engine.pause());
    const firstBlock = 2000;
    const said = samplesOf(sound, page.microphone.delivered - firstBlock, firstBlock);
    expect(
      Buffer.from(browser.wire.audio.slice(firstBlock).buffer).equals(Buffer.from(said.buffer)),
    ).toBe(true);
    expect([...browser.store.entries.keys(), ...browser.store.audio.keys()]).toEqual([]);
  });

  test("offline, it fills its chunks", async () => {
    const browser = new Browser();
    browser.goOffline();
    await record(browser);
    await browser.run(10_000);
    await browser.goOnline();
    expect(startsMs(browser).slice(0, 3)).toEqual([0, 5000, 10_000]);
  });

  test("behind a slow upload, it seals once that is acknowledged", async () => {
    const browser = new Browser({ chunk_ms: NEVER_FULL_MS });
    const page = await record(browser);
    browser.wire.fault = ({ kind }) => (kind === "chunk" ? "hang" : undefined);
    await browser.run(10_000);
    expect([...browser.store.audio.keys()].filter((key) => key.startsWith("chunk"))).toHaveLength(
      1,
    );

    browser.wire.fault = () => undefined;
    page.engine.retry();
    await browser.run(250);
    expect(startsMs(browser)).toHaveLength(2);
    expect(Object.values(page.state.meetings)[0]?.safeMs).toBeGreaterThan(10_000);
  });
});
