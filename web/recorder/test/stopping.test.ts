/** The moments between a pause or an End and the last audio from the browser's buffer. */

import { expect, test } from "vitest";
import { Browser } from "./support/browser.ts";

/** Longer than the recorder's checks and polls are apart, so that they fall within it. */
const DRAIN_MS = 2000;

/** Nine blocks of audio are in, and the last of them does not fill a frame. */
async function recordASecond() {
  const browser = new Browser();
  const { page, meeting } = await browser.record();
  page.microphone.drainMs = DRAIN_MS;
  await browser.run(1000);
  return { browser, page, meeting };
}

test("an End stands if the page goes while the last audio is awaited", async () => {
  const { browser, page, meeting } = await recordASecond();
  void page.engine.end(meeting.id, { keepAudioDays: 14 });
  await browser.run(0);
  page.crash();
  await browser.run(3000);
  const next = await browser.load();

  const { wire } = browser;
  expect(wire.kinds).toEqual(["create", "open", "close", "chunk", "end"]);
  expect(wire.of("close")[0].fields.reason).toBe("paused");
  expect(wire.of("end")[0].fields).toEqual({ ended_ms_ago: 3000, keep_audio_days: 14 });
  expect(next.state.stopped).toBeNull();
  browser.expectAllSent(page.microphone.delivered);
});

test("a pause stands if the page goes while the last audio is awaited", async () => {
  const { browser, page, meeting } = await recordASecond();
  expect(page.state.recording?.askedToStop).toBe(false);
  void page.engine.pause();
  await browser.run(500);
  expect(page.state.recording?.askedToStop).toBe(true);
  page.crash();
  browser.goOffline();
  const next = await browser.load();

  expect(next.state.stopped).toBeNull();
  expect(next.state.meetings[meeting.id].interrupted).toBe(false);
  await browser.goOnline();
  expect(browser.wire.of("close")[0].fields.reason).toBe("paused");
  browser.expectAllSent(page.microphone.delivered);
});

test("a takeover is still an interruption if the page goes meanwhile", async () => {
  const { browser, page } = await recordASecond();
  browser.wire.extra = () => ({ stop: "taken_over" });
  await browser.run(4000);
  expect(page.state.recording?.askedToStop).toBe(false);
  page.crash();
  await browser.load();
  expect(browser.wire.of("close")[0].fields.reason).toBe("interrupted");
});

test("no tab sends the End ahead of the last audio", async () => {
  const { browser, page, meeting } = await recordASecond();
  await browser.load();
  await browser.wait(page.engine.end(meeting.id));
  expect(browser.wire.kinds).toEqual(["create", "open", "close", "chunk", "end"]);
  expect(page.state.stopped).toMatchObject({ asked: true, cause: { code: "ended" } });
  browser.expectAllSent(page.microphone.delivered);
});

test("another tab sends the End of one that froze while the last audio was awaited", async () => {
  const { browser, page, meeting } = await recordASecond();
  void page.engine.end(meeting.id);
  await browser.run(0);
  page.freeze();
  await browser.load();
  await browser.run(browser.durations.lease_ms + 3000);
  expect(browser.wire.of("end")).toHaveLength(1);
});
