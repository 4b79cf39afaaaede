import { expect, test } from "vitest";
import { Browser } from "./support/browser.ts";
import { type Fault, problem } from "./support/wire.ts";

test.each<[Fault, object]>([
  ["offline", { cause: "offline" }],
  ["hang", { cause: "offline" }],
  ["lost answer", { cause: "offline" }],
  [problem(503, "unavailable"), { cause: "server_error", status: 503 }],
  [problem(429, "slow_down"), { cause: "server_error", status: 429 }],
  [
    { status: 413, body: "<h1>Too large</h1>" },
    { cause: "not_ieum", status: 413 },
  ],
  [
    { status: 401, body: '{"code":"proxy"}' },
    { cause: "not_ieum", status: 401 },
  ],
  [
    { status: 200, body: "<h1>Hotel Wi-Fi</h1>" },
    { cause: "not_ieum", status: 200 },
  ],
  [
    { status: 200, body: '{"seq":0,"sha256":"00"}' },
    { cause: "not_ieum", status: 200 },
  ],
  [
    { status: 200, body: "null" },
    { cause: "not_ieum", status: 200 },
  ],
])("audio is kept through %j, with the cause named", async (fault, held) => {
  const browser = new Browser();
  const { page, meeting } = await browser.record();
  browser.wire.fault = () => fault;
  await browser.run(59_000);
  expect(page.state).toMatchObject({ phase: "recording", held, unsaved: false });
  await browser.run(1875);
  expect(page.state.unsaved).toBe(true);
  expect(page.state.meetings[meeting.id]).toMatchObject({ safeMs: 0, waitingMs: 61_000 });

  await browser.goOnline();
  expect(page.state).toMatchObject({ phase: "recording", held: null, unsaved: false });
  await browser.wait(page.engine.pause());
  browser.expectAllSent(page.microphone.delivered);
});

test("retries slow down but never end, and go at once when the network returns", async () => {
  const browser = new Browser();
  browser.goOffline();
  const { page } = await browser.record();
  await browser.wait(page.engine.pause());
  await browser.run(45 * 60_000);
  const times = browser.wire.seen.map(({ atMs }) => atMs);
  const delays = times.slice(1).map((atMs, index) => atMs - times[index]);
  expect(delays.slice(0, 3)).toEqual([375, 750, 1500]);
  expect(delays.at(-1)).toBe(7500);

  browser.wire.fault = () => undefined;
  page.engine.retry();
  await browser.run(0);
  browser.expectAllSent(page.microphone.delivered);
});

test("a recording goes on through 45 minutes offline, and all of it arrives", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  browser.goOffline();
  await browser.run(45 * 60_000);
  expect(page.state.phase).toBe("recording");

  await browser.goOnline();
  await browser.wait(page.engine.pause());
  expect(page.microphone.delivered).toBeGreaterThan(45 * 60 * 16_000);
  browser.expectAllSent(page.microphone.delivered);
});

test("a chunk that keeps timing out is given longer", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  browser.wire.fault = ({ kind }) => (kind === "chunk" ? "hang" : undefined);
  await browser.wait(page.engine.pause());
  await browser.run(120_000);
  const times = browser.wire.seen.filter(({ kind }) => kind === "chunk").map(({ atMs }) => atMs);
  expect(times.map((atMs) => Math.round(atMs / 15_000))).toEqual([0, 1, 3, 7]);
});

test("a login that ran out stops the recording, and the rest goes up after the next", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  browser.wire.fault = () => problem(401, "wrong_user");
  await browser.run(60_000);
  expect(page.state).toMatchObject({
    stopped: { asked: false, cause: { code: "login_needed" } },
    held: { cause: "login_needed" },
  });
  browser.wire.fault = () => undefined;
  page.engine.retry();
  await browser.run(0);
  browser.expectAllSent(page.microphone.delivered);
});

test("a meeting begun offline is dated from its start, and takes the lease if it goes on", async () => {
  const browser = new Browser();
  browser.goOffline();
  const { page, meeting } = await browser.record();
  await browser.run(20_000);
  expect(page.state.meetings[meeting.id]).toMatchObject({ title: "Weekly", onlyHere: true });
  await browser.goOnline();
  const [open] = browser.wire.of("open");
  expect(open.fields).toEqual({ device: "Laptop", started_ms_ago: open.atMs });
  expect(page.state.meetings[meeting.id].onlyHere).toBe(false);
});

test("an open sent after its recording is over takes no lease", async () => {
  const browser = new Browser();
  browser.goOffline();
  const page = await browser.load();
  await browser.wait(page.engine.takeOver({ id: "m", title: "", duration_ms: 0 }, "theirs"));
  await browser.wait(page.engine.pause());
  await browser.goOnline();
  expect(browser.wire.of("open")[0].fields).toMatchObject({ backlog: true });
  expect(browser.wire.of("open")[0].fields).not.toHaveProperty("replaces");
});

test("an End waits for its chunks, and the next meeting for the End", async () => {
  const browser = new Browser();
  const { page, meeting } = await browser.record();
  browser.goOffline();
  await browser.run(6000);
  const endedAtMs = browser.clock.nowMs;
  void page.engine.end(meeting.id);
  expect(await browser.wait(page.engine.start())).toMatchObject({ ok: true });
  expect(page.state.meetings[meeting.id].ending).toBe(true);
  await browser.goOnline();
  const order = ["close", "chunk", "chunk", "end", "create", "open"];
  expect(browser.wire.kinds.slice(2, 8)).toEqual(order);
  const [end] = browser.wire.of("end");
  expect(end.fields).toEqual({ ended_ms_ago: end.atMs - endedAtMs });
});

test("offline, a second meeting waits until the first is ended, which is final", async () => {
  const browser = new Browser();
  browser.goOffline();
  const { page, meeting } = await browser.record();
  await browser.wait(page.engine.pause());
  const refusal = { code: "meeting_in_progress", meetingId: meeting.id };
  expect(await browser.wait(page.engine.start())).toEqual({ ok: false, refusal });
  await browser.wait(page.engine.end(meeting.id));
  const resumed = await browser.wait(page.engine.resume(meeting));
  expect(resumed).toMatchObject({ refusal: { code: "meeting_ended" } });
});
