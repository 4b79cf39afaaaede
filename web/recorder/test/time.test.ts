import { expect, test } from "vitest";
import { Browser } from "./support/browser.ts";
import { problem } from "./support/wire.ts";

const DAY_MS = 86_400_000;

/** When each capture began in real time, as the server would work it out. */
function starts({ wire }: Browser) {
  return wire.of("open").map(({ atMs, fields }) => atMs - Number(fields.started_ms_ago));
}

test("a short stall is a hole in the capture", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  await browser.run(1875);
  browser.clock.sleep(8000);
  await browser.run(1000);
  await browser.wait(page.engine.pause());
  const chunks = browser.wire.of("chunk").map(({ fields }) => [fields.start, fields.gap]);
  expect(chunks).toEqual([
    [0, undefined],
    [160_000, "sleep"],
  ]);
  expect(page.state.notices).toEqual([]);
  browser.expectAllSent(page.microphone.delivered);
});

test.each(["online", "offline"])("after sleep %s, a new capture goes on", async (network) => {
  const browser = new Browser();
  if (network === "offline") browser.goOffline();
  const { page } = await browser.record();
  await browser.run(1875);
  browser.clock.sleep(120_000);
  await browser.run(1000);
  expect(page.state.recording?.elapsedMs).toBe(123_000);
  expect(page.state.notices).toMatchObject([{ kind: "slept", durationMs: 120_000 }]);

  await browser.goOnline();
  const [before, after] = browser.wire.of("open");
  expect(before.fields).not.toHaveProperty("backlog");
  expect(after.fields.replaces).toBe(before.captureId);
  expect(starts(browser)).toEqual([0, 122_000]);
  const close = { reason: "sleep", end: 122_000 * 16, chunks: 1 };
  expect(browser.wire.of("close")[0].fields).toEqual(close);
  await browser.wait(page.engine.pause());
  browser.expectAllSent(page.microphone.delivered);
});

test.each(["audio", "nothing", "the sweep's news"])(
  "a long sleep ends the capture at its last sample, when %s comes first on waking",
  async (first) => {
    const browser = new Browser();
    const { page } = await browser.record();
    await browser.run(1375);
    browser.clock.sleep(3_600_000);
    page.microphone.flowing = first === "audio";
    const closed = first === "the sweep's news" ? problem(409, "capture_closed") : undefined;
    browser.wire.fault = ({ kind }) => (kind === "poll" ? closed : undefined);
    await browser.run(3000);
    expect(page.state.stopped).toMatchObject({ asked: false, cause: { code: "slept" } });
    const close = { reason: "interrupted", end: 24_000, chunks: 1 };
    expect(browser.wire.of("close")[0].fields).toEqual(close);
    expect(page.microphone.sink).toBeNull();
    browser.expectAllSent(24_000);
  },
);

test.each([
  ["a pause", { reason: "paused", end: 24_000 }],
  ["a takeover", { reason: "sleep", end: 154_000 }],
])("%s right after a stall does not blame the microphone", async (first, close) => {
  const browser = new Browser();
  const { page } = await browser.record();
  await browser.run(1375);
  browser.clock.sleep(8000);
  page.microphone.flowing = false;
  browser.wire.fault = ({ kind }) => (kind === "poll" ? problem(409, "taken_over") : undefined);
  if (first === "a pause") void page.engine.pause();
  await browser.run(1000);
  expect(browser.wire.of("close")[0].fields).toMatchObject(close);
});

test("sleep, a lost microphone and a pause, all before the server answers, stay apart", async () => {
  const browser = new Browser();
  browser.wire.fault = () => "hang";
  const page = await browser.load();
  void page.engine.start();
  await browser.run(500);
  browser.clock.sleep(60_000);
  await browser.run(500);
  browser.clock.sleep(5000);
  await browser.run(500);
  page.microphone.sink?.input("lost");
  await browser.wait(page.engine.pause());
  await browser.goOnline();
  await browser.run(10_000);
  expect(browser.wire.of("close").map(({ fields }) => fields.reason)).toEqual(["sleep", "paused"]);
  expect(browser.wire.of("chunk").at(-1)?.fields.gap).toBe("sleep");
  browser.expectAllSent(page.microphone.delivered);
});

test("audio that reaches a busy engine late leaves no hole", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  const sink = page.microphone.sink;
  const queued = [];
  page.microphone.sink = { ...sink, audio: (block) => queued.push(block) };
  await browser.run(10_000);
  for (const block of queued) sink?.audio(block);
  await browser.wait(page.engine.pause());
  expect(browser.wire.of("close")[0].fields.end).toBe(page.microphone.delivered);
  browser.expectAllSent(page.microphone.delivered);
});

test.each([-DAY_MS, 20_000 * DAY_MS])(
  "a date that steps by %i ms moves nothing",
  async (stepMs) => {
    const browser = new Browser();
    browser.goOffline();
    const { page } = await browser.record();
    await browser.run(3000);
    browser.clock.dateErrorMs += stepMs;
    await browser.run(3000);
    await browser.wait(page.engine.pause());
    await browser.goOnline();
    expect(starts(browser)).toEqual([0]);
    expect(browser.wire.of("close")[0].fields.end).toBe(page.microphone.delivered);
  },
);

test.each([-DAY_MS, 20_000 * DAY_MS])("a step of %i ms is known after a reload", async (stepMs) => {
  const browser = new Browser();
  browser.goOffline();
  const { page, meeting } = await browser.record();
  browser.clock.dateErrorMs += stepMs;
  await browser.run(2875);
  page.crash();
  await browser.run(60_000);
  const next = await browser.load();
  await browser.wait(next.engine.resume(meeting));
  await browser.goOnline();
  expect(starts(browser)).toEqual([0, 63_000]);
});

test.each([-DAY_MS, 20_000 * DAY_MS])(
  "a step of %i ms between loads keeps order",
  async (stepMs) => {
    const browser = new Browser();
    browser.goOffline();
    const { page, meeting } = await browser.record();
    await browser.run(2875);
    page.crash();
    await browser.run(60_000);
    browser.clock.dateErrorMs += stepMs;
    const next = await browser.load();
    await browser.wait(next.engine.resume(meeting));
    await browser.goOnline();
    expect(starts(browser)).toEqual([60_000, 63_000]);
  },
);

test("a step back before a recording moves nothing, though an idle tab sends it", async () => {
  const browser = new Browser();
  browser.goOffline();
  await browser.load();
  browser.clock.dateErrorMs -= DAY_MS;
  const { page } = await browser.record();
  await browser.run(3000);
  page.crash();
  await browser.goOnline();
  expect(starts(browser)).toEqual([0]);
});

test.each([-DAY_MS, 20_000 * DAY_MS])(
  "a step of %i ms moves nothing for an idle tab that saw neither it nor the recording",
  async (stepMs) => {
    const browser = new Browser({ poll_ms: 10_000 });
    browser.goOffline();
    await browser.load();
    await browser.run(1000);
    const { page } = await browser.record();
    await browser.run(1000);
    page.crash();
    browser.clock.dateErrorMs += stepMs;
    await browser.run(20_000);
    await browser.goOnline();
    expect(starts(browser)).toEqual([1000]);
  },
);

test("a date set forward passes for sleep, and costs no audio", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  browser.clock.dateErrorMs += 120_000;
  await browser.run(3000);
  await browser.wait(page.engine.pause());
  expect(starts(browser)).toEqual([0, 125]);
  browser.expectAllSent(page.microphone.delivered);
});

test("an End is dated at its press, though the lid closes before the recording has stopped", async () => {
  const browser = new Browser();
  const { page, meeting } = await browser.record();
  const ending = page.engine.end(meeting.id);
  browser.clock.sleep(8000);
  await browser.wait(ending);
  await browser.run(1000);
  expect(browser.wire.of("end")[0].fields.ended_ms_ago).toBeGreaterThanOrEqual(8000);
});

test("a stall that runs past the length limit does not blame the microphone", async () => {
  const browser = new Browser({ max_recording_ms: 5000 });
  const { page } = await browser.record();
  await browser.run(1375);
  browser.clock.sleep(8000);
  await browser.run(1000);
  expect(page.state.stopped?.cause.code).toBe("length_limit");
  expect(browser.wire.of("close")[0].fields).toMatchObject({ reason: "sleep", end: 80_000 });
});

test("a page that is closed on waking declares no tail, since its beacon gave the reason", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  await browser.run(1375);
  browser.clock.sleep(60_000);
  await browser.wait(page.engine.leave());
  await browser.run(1000);
  expect(browser.wire.of("close")[0].fields).toMatchObject({ reason: "interrupted", end: 24_000 });
});
