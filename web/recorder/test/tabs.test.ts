import { expect, test, vi } from "vitest";
import { Browser } from "./support/browser.ts";

test.each([125, 375, 4875, 5000, 5250, 7375])(
  "a crash after %i ms loses less than a frame",
  async (durationMs) => {
    const browser = new Browser();
    const { page } = await browser.record();
    await browser.run(durationMs - 125);
    page.crash();
    await browser.load();
    const stored = Math.floor(durationMs / 250) * 4000;
    const close = { reason: "interrupted", end: stored, chunks: Math.ceil(stored / 80_000) };
    expect(browser.wire.of("close")[0].fields).toEqual(close);
    browser.expectAllSent(stored);
  },
);

test("a chunk whose answer was lost in a crash is sent again as it was cut", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  browser.wire.fault = () => "lost answer";
  await browser.run(5875);
  page.crash();
  browser.wire.fault = () => undefined;
  await browser.load();
  expect(new Set(browser.wire.of("chunk").map(({ request }) => request.url)).size).toBe(2);
  browser.expectAllSent(96_000);
});

test("a reload while offline keeps the audio, and raises the alarm", async () => {
  const browser = new Browser();
  const { page, meeting } = await browser.record();
  await browser.run(5875);
  browser.goOffline();
  await browser.run(7000);
  await browser.wait(page.engine.leave());
  page.crash();
  const next = await browser.load({ leftMeetingId: meeting.id });
  expect(next.state.stopped).toMatchObject({ asked: false, cause: { code: "page_closed" } });
  expect(next.state.meetings[meeting.id]).toMatchObject({
    safeMs: 5000,
    waitingMs: 8000,
    interrupted: true,
  });
  await browser.wait(next.engine.resume(meeting));
  expect(next.state.recording?.elapsedMs).toBe(13_125);
  await browser.goOnline();
  expect(browser.wire.kinds.slice(3, 5)).toEqual(["close", "open"]);
  expect(browser.wire.of("close")[0].fields.reason).toBe("interrupted");
});

test("a second tab leaves a live capture alone, and is refused before the microphone", async () => {
  const browser = new Browser();
  const { page, meeting } = await browser.record();
  const other = await browser.load();
  const result = await browser.wait(other.engine.resume(meeting));
  expect(result).toEqual({ ok: false, refusal: { code: "other_tab" } });
  expect(other.microphone.starts).toBe(0);
  await browser.run(60_000);
  expect(page.state.phase).toBe("recording");
  expect(browser.wire.kinds).toEqual(["create", "open", ...Array(12).fill("chunk")]);
});

test("a second tab can take over, and the first stops only once it records", async () => {
  const browser = new Browser();
  const { page, meeting } = await browser.record();
  const captureId = page.state.recording?.captureId ?? "";
  const other = await browser.load();
  await browser.wait(other.engine.takeOver(meeting, captureId));
  expect(page.state.stopped).toMatchObject({ asked: false, cause: { code: "taken_over" } });
  await browser.run(2000);
  expect(browser.wire.of("open")[1].fields.replaces).toBe(captureId);
  expect(browser.wire.of("close")[0].fields.end).toBe(250 * 16);
  expect(other.state.phase).toBe("recording");
});

test("an open tab recovers the capture of one that dies, and raises the alarm", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  const other = await browser.load();
  await browser.run(1875);
  page.crash();
  await browser.run(2000);
  expect(other.state.stopped).toMatchObject({ asked: false, cause: { code: "page_closed" } });
  browser.expectAllSent(32_000);
});

test("recovery takes in what a page wrote just before it died", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  await browser.run(875);
  const stale = await browser.store.readEntries();
  await browser.run(5000);
  page.crash();
  vi.spyOn(browser.store, "readEntries").mockResolvedValueOnce(stale);
  await browser.load();
  browser.expectAllSent(96_000);
});

test("an End in another tab stops the recording, offline too", async () => {
  const browser = new Browser();
  browser.goOffline();
  const { page, meeting } = await browser.record();
  const other = await browser.load();
  await browser.wait(other.engine.end(meeting.id));
  await browser.run(3000);
  expect(page.state.stopped?.cause).toEqual({ code: "meeting_ended" });
  await browser.goOnline();
  expect(browser.wire.kinds.at(-1)).toBe("end");
  browser.expectAllSent(page.microphone.delivered);
});

test("a tab that ends another's meeting can start its own at once", async () => {
  const browser = new Browser();
  const { page, meeting } = await browser.record();
  const other = await browser.load();
  const started = other.engine.end(meeting.id).then(() => other.engine.start());
  expect(await browser.wait(started)).toMatchObject({ ok: true });
  expect(page.state.stopped?.cause).toEqual({ code: "meeting_ended" });
});

test("a tab that froze while sending does not block the outbox", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  browser.wire.fault = () => "hang";
  await browser.wait(page.engine.pause());
  page.freeze();
  browser.wire.fault = () => undefined;
  await browser.load();
  await browser.run(29_000);
  expect(browser.wire.of("chunk")).toEqual([]);
  await browser.run(3000);
  browser.expectAllSent(page.microphone.delivered);
});
