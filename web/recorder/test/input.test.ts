import { expect, test } from "vitest";
import { Browser, type Page } from "./support/browser.ts";

function setPlugged({ microphone }: Page, plugged: boolean) {
  microphone.flowing = plugged;
  microphone.sink?.input(plugged ? "ok" : "lost");
}

test.each([500, 5000, 90_000])("%i ms without a microphone are marked so", async (awayMs) => {
  const browser = new Browser();
  const { page } = await browser.record();
  await browser.run(875);
  setPlugged(page, false);
  await browser.run(awayMs);
  expect(page.state.recording?.input).toBe("lost");
  setPlugged(page, true);
  await browser.run(1000);
  expect(page.state.recording).toMatchObject({ input: "ok", elapsedMs: awayMs + 2000 });
  await browser.wait(page.engine.pause());
  const hole = { start: (1000 + awayMs) * 16, gap: "microphone" };
  expect(browser.wire.of("chunk")[1].fields).toMatchObject(hole);
  expect(browser.wire.of("open")).toHaveLength(1);
  browser.expectAllSent(page.microphone.delivered);
});

test("sleep is still sleep when it took the microphone with it", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  setPlugged(page, false);
  browser.clock.sleep(120_000);
  await browser.run(2000);
  setPlugged(page, true);
  await browser.run(1000);
  expect(page.state.notices).toMatchObject([{ kind: "slept", durationMs: 122_000 }]);
});

test("a microphone that is lost just after a stall is not blamed for the stall", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  const { sink } = page.microphone;
  await browser.run(875);
  browser.clock.sleep(5000);
  setPlugged(page, false);
  const wallMs = browser.clock.nowMs + browser.clock.dateErrorMs;
  sink?.audio({ samples: new Int16Array(800), wallMs, silent: false });
  await browser.wait(page.engine.pause());
  expect(browser.wire.of("chunk")[1].fields.gap).toBe("sleep");
});

test("pausing without a microphone declares the time that passed", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  setPlugged(page, false);
  await browser.run(4875);
  await browser.wait(page.engine.pause());
  expect(browser.wire.of("close")[0].fields).toEqual({ reason: "paused", end: 80_000, chunks: 1 });
});

test("audio that stops without a word has the source restarted", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  page.microphone.flowing = false;
  await browser.run(4000);
  expect(page.microphone.restarts).toBe(1);
  expect(page.state.recording?.input).toBe("lost");
  expect(browser.store.audio.size).toBe(1);
  page.microphone.flowing = true;
  await browser.run(1000);
  await browser.wait(page.engine.pause());
  expect(browser.wire.of("chunk")[1].fields).toMatchObject({ start: 66_000, gap: "microphone" });
});

test("exact zeros raise an alert, and the microphone is left alone", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  page.microphone.silent = true;
  await browser.run(9875);
  expect(page.state.recording?.input).toBe("ok");
  await browser.run(125);
  expect(page.state.recording?.input).toBe("silent");
  page.microphone.silent = false;
  await browser.run(125);
  expect(page.state.recording?.input).toBe("ok");
  expect(page.microphone).toMatchObject({ starts: 1, restarts: 0 });
});
