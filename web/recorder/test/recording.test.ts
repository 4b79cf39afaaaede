import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import type { HttpAnswer } from "../src/engine/index.ts";
import { Browser } from "./support/browser.ts";
import { problem } from "./support/wire.ts";

test("a meeting goes up as create, open, chunks, close and End", async () => {
  const browser = new Browser();
  const { page, meeting } = await browser.record();
  await browser.run(12_000);
  await browser.wait(page.engine.end(meeting.id));

  const { wire } = browser;
  expect(wire.kinds).toEqual(["create", "open", "chunk", "chunk", "close", "chunk", "end"]);
  expect(wire.of("open")[0].fields).toEqual({ device: "Laptop", started_ms_ago: 125 });
  expect(wire.of("close")[0].fields).toEqual({ reason: "paused", end: 194_000, chunks: 3 });
  expect(wire.of("chunk").map(({ fields }) => fields.start)).toEqual([0, 80_000, 160_000]);
  for (const { request, fields } of wire.of("chunk")) {
    expect(fields.sha256).toBe(createHash("sha256").update(request.body).digest("hex"));
  }
  expect(wire.seen.every(({ request }) => request.headers["ieum-user"] === "user")).toBe(true);
  expect(page.state).toMatchObject({ phase: "idle", meetings: {}, stopped: { asked: true } });
  browser.expectAllSent(page.microphone.delivered);
});

test("a meeting that starts private offline is created private, also by the next load", async () => {
  const browser = new Browser();
  browser.goOffline();
  const page = await browser.load();
  await browser.wait(page.engine.start({ private: true }));
  await browser.run(1000);
  expect(Object.values(page.state.meetings)).toMatchObject([{ onlyHere: true, private: true }]);
  page.crash();
  await browser.load();
  await browser.goOnline();
  expect(browser.wire.of("create").map(({ fields }) => fields.private)).toEqual([true]);
});

test("an End that keeps the audio says so, also when the next load sends it", async () => {
  const browser = new Browser();
  browser.goOffline();
  const page = await browser.load();
  await browser.wait(page.engine.start({ workspaceId: "board" }));
  await browser.run(1000);
  const [meeting] = Object.values(page.state.meetings);
  expect(meeting.workspaceId).toBe("board");
  await browser.wait(page.engine.end(meeting.id, { keepAudioDays: 14 }));
  page.crash();
  await browser.load();
  await browser.goOnline();
  expect(browser.wire.of("end").map(({ fields }) => fields.keep_audio_days)).toEqual([14]);
});

test("a notice goes with its cause", async () => {
  const browser = new Browser();
  const { page, meeting } = await browser.record();
  for (const label of ["Headset", "Built-in"]) {
    page.microphone.sink?.notice({ kind: "microphone_changed", label });
    browser.clock.sleep(60_000);
    await browser.run(1000);
  }
  const slept = { kind: "slept", durationMs: 120_000 };
  expect(page.state.notices).toMatchObject([{ label: "Built-in" }, slept]);
  await browser.wait(page.engine.end(meeting.id));
  expect(page.state.notices).toMatchObject([slept]);
  await browser.wait(page.engine.start());
  expect(page.state.notices).toEqual([]);
});

test("the state tells what is safe from what waits", async () => {
  const browser = new Browser();
  const { page, meeting } = await browser.record();
  await browser.run(6875);
  expect(page.state.recording).toMatchObject({ meetingId: meeting.id, elapsedMs: 7000 });
  expect(page.state.meetings[meeting.id]).toMatchObject({ safeMs: 5000, waitingMs: 2000 });
});

test("the poll hands on the timeline, whole at first and then from its cursor", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  await browser.run(3000);
  expect(page.timeline.map(({ whole }) => whole)).toEqual([true, false, false]);
  const cursors = browser.wire.of("poll").map(({ fields }) => fields.after);
  expect(cursors).toEqual([undefined, "after-1", "after-2"]);
});

test("the time goes on from the meeting's length, as the server corrects it", async () => {
  const browser = new Browser();
  const page = await browser.load();
  await browser.wait(page.engine.resume({ id: "m", title: "", duration_ms: 60_000 }));
  expect(page.state.recording?.elapsedMs).toBe(60_125);
  browser.wire.extra = () => ({ duration_ms: 90_000 + browser.wire.of("chunk").length * 5000 });
  await browser.run(7000);
  expect(page.state.recording?.elapsedMs).toBe(97_125);
});

test.each([
  ["create", problem(409, "meeting_in_progress", { meeting_id: "old" }), { meetingId: "old" }],
  ["create", problem(401, "unauthenticated"), { code: "login_needed" }],
  ["open", problem(409, "lease_held", { capture_id: "c", device: "Phone" }), { device: "Phone" }],
])("a press whose %s is refused on the spot leaves nothing behind", async (kind, no, refusal) => {
  const browser = new Browser();
  browser.wire.fault = (seen) => (seen.kind === kind ? no : undefined);
  const page = await browser.load();
  const meeting = { id: "m", title: "", duration_ms: 0 };
  const press = kind === "create" ? page.engine.start() : page.engine.resume(meeting);
  expect(await browser.wait(press)).toMatchObject({ ok: false, refusal });
  await browser.run(20_000);
  expect(browser.wire.seen).toHaveLength(1);
  expect(page.state).toMatchObject({ phase: "idle", stopped: null });
  expect(page.microphone.sink).toBeNull();
  browser.expectAllSent(0);
});

test("a server that does not answer delays the start, and costs no audio", async () => {
  const browser = new Browser();
  browser.wire.fault = () => "hang";
  const { page } = await browser.record();
  expect(page.state.recording?.elapsedMs).toBeGreaterThanOrEqual(3000);
  await browser.wait(page.engine.pause());
  await browser.goOnline();
  await browser.run(10_000);
  browser.expectAllSent(page.microphone.delivered);
});

test("a denied microphone asks nothing of the server", async () => {
  const browser = new Browser();
  const page = await browser.load();
  page.microphone.failure = "microphone_denied";
  const result = await browser.wait(page.engine.start());
  expect(result).toEqual({ ok: false, refusal: { code: "microphone_denied" } });
  expect(browser.wire.seen).toEqual([]);
  page.microphone.failure = null;
  expect(await browser.wait(page.engine.start())).toMatchObject({ ok: true });
});

test("a microphone that never gives audio fails the press", async () => {
  const browser = new Browser();
  const page = await browser.load();
  page.microphone.flowing = false;
  const result = await browser.wait(page.engine.start());
  expect(result).toEqual({ ok: false, refusal: { code: "microphone_failed" } });
});

test("pausing before the first audio cancels the press", async () => {
  const browser = new Browser();
  const page = await browser.load();
  const press = page.engine.start();
  expect(await page.engine.start()).toMatchObject({ refusal: { code: "already_recording" } });
  await browser.wait(page.engine.pause());
  expect(await press).toEqual({ ok: false, refusal: { code: "cancelled" } });
  expect(page.microphone.sink).toBeNull();
});

test.each([
  ["poll", "taken_over"],
  ["poll", "meeting_ended"],
  ["chunk", "taken_over"],
])("a %s that says %s stops the recording, and the rest still goes up", async (kind, code) => {
  const browser = new Browser();
  const { page } = await browser.record();
  if (kind === "chunk") browser.wire.extra = () => ({ stop: code });
  else browser.wire.fault = (seen) => (seen.kind === "poll" ? problem(409, code) : undefined);
  await browser.run(6000);
  expect(page.state).toMatchObject({ phase: "idle", stopped: { asked: false, cause: { code } } });
  browser.expectAllSent(page.microphone.delivered);
});

test("a capture that is taken over as soon as it opens keeps its audio", async () => {
  const browser = new Browser();
  browser.wire.extra = ({ kind }) => (kind === "open" ? { stop: "taken_over" } : {});
  const { page } = await browser.record();
  expect(page.state.stopped?.cause).toEqual({ code: "taken_over" });
  browser.expectAllSent(2000);
});

test("a stop code about an older capture does not stop the present one", async () => {
  const browser = new Browser();
  const { page, meeting } = await browser.record();
  const first = page.state.recording?.captureId;
  browser.goOffline();
  await browser.run(12_000);
  await browser.wait(page.engine.pause());
  await browser.wait(page.engine.resume(meeting));
  browser.wire.extra = ({ captureId }) => (captureId === first ? { stop: "taken_over" } : {});
  await browser.goOnline();
  expect(browser.wire.of("chunk").filter((seen) => seen.captureId === first)).toHaveLength(3);
  expect(page.state.phase).toBe("recording");
});

test("a poll that was under way during sleep does not stop the capture after it", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  let answer = (_: HttpAnswer) => {};
  browser.wire.fault = () =>
    new Promise((resolve) => {
      answer = resolve;
    });
  await browser.run(1500);
  browser.wire.fault = () => undefined;
  browser.clock.sleep(60_000);
  await browser.run(250);
  answer(problem(409, "capture_closed"));
  await browser.run(250);
  expect(browser.wire.of("open")).toHaveLength(2);
  expect(page.state.phase).toBe("recording");
});

test("the length limit is announced, and then cuts the audio exactly", async () => {
  const browser = new Browser({ max_recording_ms: 20_010, limit_warning_ms: 5000 });
  const { page, meeting } = await browser.record();
  await browser.run(14_000);
  expect(page.state.recording?.limitInMs).toBeNull();
  await browser.run(2000);
  expect(page.state.recording?.limitInMs).toBe(3885);
  await browser.run(5000);
  expect(page.state.stopped).toMatchObject({ asked: false, cause: { code: "length_limit" } });
  expect(browser.wire.of("close")[0].fields.reason).toBe("interrupted");
  browser.expectAllSent(20_010 * 16);
  const again = await browser.wait(page.engine.resume(meeting));
  expect(again).toMatchObject({ refusal: { code: "length_limit" } });
});
