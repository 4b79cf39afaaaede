import { expect, test } from "vitest";
import { Browser, type Page } from "./support/browser.ts";

/** Each hole that the server was told of. */
function holes({ wire }: Browser) {
  let end = 0;
  return wire.of("chunk").flatMap(({ fields, request }) => {
    const durationMs = (Number(fields.start) - end) / 16;
    end = Number(fields.start) + request.body.length / 2;
    return durationMs > 0 ? [{ cause: fields.gap, durationMs }] : [];
  });
}

/** One block of 125 ms is never delivered, and the next ones are. */
async function dropOneIn(blocks: number, browser: Browser, { microphone }: Page) {
  microphone.flowing = false;
  await browser.run(125);
  microphone.flowing = true;
  await browser.run((blocks - 1) * 125);
}

test.each([2, 13, 80])("a device that drops one block in %i is found out", async (blocks) => {
  const browser = new Browser();
  const { page } = await browser.record();
  let droppedMs = 0;
  for (; browser.clock.nowMs < 120_000; droppedMs += 125) await dropOneIn(blocks, browser, page);
  expect(page.state.recording?.overloaded).toBe(true);
  await browser.wait(page.engine.pause());

  const markedMs = holes(browser).reduce((sum, { durationMs }) => sum + durationMs, 0);
  expect(new Set(holes(browser).map(({ cause }) => cause))).toEqual(new Set(["overloaded"]));
  expect(markedMs).toBeLessThanOrEqual(droppedMs);
  expect(markedMs).toBeGreaterThan(droppedMs - 500);
  expect(holes(browser).length, "at most one for each chunk").toBeLessThanOrEqual(24);
  browser.expectAllSent(page.microphone.delivered);
});

test("the warning goes once the device keeps up, and a stall before that is no sleep", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  for (let drops = 0; drops < 4; drops += 1) await dropOneIn(20, browser, page);
  browser.clock.sleep(2000);
  await browser.run(5000);
  expect(page.state.recording?.overloaded).toBe(true);
  await browser.run(30_000);
  expect(page.state.recording?.overloaded).toBe(false);
  expect(holes(browser).at(-1)).toEqual({ cause: "overloaded", durationMs: 2000 });
});

test.each([
  [10_000, "overloaded", true],
  [35_000, "sleep", false],
])("a stall %i ms after another is marked as %s", async (betweenMs, cause, overloaded) => {
  const browser = new Browser();
  const { page } = await browser.record();
  browser.clock.sleep(1500);
  await browser.run(betweenMs);
  expect(page.state.recording?.overloaded).toBe(false);
  browser.clock.sleep(1500);
  await browser.run(1000);
  expect(page.state.recording?.overloaded).toBe(overloaded);
  await browser.wait(page.engine.pause());
  expect(holes(browser).map((hole) => hole.cause)).toEqual(["sleep", cause]);
});

test("a drop that only a stall brings to light raises the warning", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  browser.clock.sleep(750);
  await browser.run(250);
  expect(page.state.recording?.overloaded).toBe(false);
  browser.clock.sleep(1500);
  await browser.run(1000);
  expect(page.state.recording?.overloaded).toBe(true);
});

test("audio that is held up and then catches up is not taken for dropped", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  const { sink } = page.microphone;
  const held = [];
  page.microphone.sink = { ...sink, audio: (block) => held.push(block) };
  for (let bursts = 0; bursts < 30; bursts += 1) {
    await browser.run(875);
    const wallMs = held.at(-1).wallMs;
    for (const block of held.splice(0)) sink?.audio({ ...block, wallMs });
  }
  expect(page.state.recording?.overloaded).toBe(false);
  await browser.wait(page.engine.pause());
  expect(holes(browser)).toEqual([]);
});

test("an audio clock that runs slow is not taken for dropping", async () => {
  const browser = new Browser({ chunk_ms: 30_000, poll_ms: 600_000 });
  const { page } = await browser.record();
  const { sink } = page.microphone;
  page.microphone.flowing = false;
  await page.microphone.stop();
  // Two hours at 200 parts in a million, which is 1.4 s.
  for (let block = 0; block < 720; block += 1) {
    browser.clock.sleep(10_002);
    const wallMs = browser.clock.nowMs + browser.clock.dateErrorMs;
    sink?.audio({ samples: new Int16Array(160_000), wallMs, silent: false });
  }
  expect(page.state.recording).toMatchObject({ elapsedMs: 7_200_125, overloaded: false });
});
