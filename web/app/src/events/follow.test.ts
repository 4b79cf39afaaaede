import { afterEach, beforeEach, expect, test, vi } from "vitest";
import {
  FIRST_EVENT_TIMEOUT_MS,
  FIRST_RETRY_MS,
  follow,
  LONGEST_RETRY_MS,
  PARTS,
  SILENCE_TIMEOUT_MS,
} from "./follow.ts";

beforeEach(() => {
  vi.useFakeTimers();
  // The longest wait that jitter allows.
  vi.spyOn(Math, "random").mockReturnValue(1);
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const pass = (ms) => vi.advanceTimersByTimeAsync(ms);
const event = (...changed) => `data: ${JSON.stringify({ changed })}`;

/** A page that follows a meeting, and each stream that it has opened. */
function following() {
  const page = { streams: [], changes: [], delivering: false };
  const read = (send, signal) =>
    new Promise((end, fail) => {
      page.streams.push({ send, end, fail, signal, openedAt: performance.now() });
      signal.addEventListener("abort", fail);
    });
  page.stop = follow(read, {
    changed: (parts) => page.changes.push(parts),
    delivering: (isDelivering) => Object.assign(page, { delivering: isDelivering }),
  });
  return page;
}

/** The times between the openings of streams, each of which `happens` to at once. */
async function waitsBetween(count, happens) {
  const { streams } = following();
  while (streams.length <= count) {
    happens(streams.at(-1));
    await pass(0);
    await vi.advanceTimersToNextTimerAsync();
  }
  return streams.slice(1).map(({ openedAt }, index) => openedAt - streams[index].openedAt);
}

test("a stream is trusted from its first event, which has everything fetched", () => {
  const page = following();
  const [{ send }] = page.streams;
  for (const line of [": alive", "", "data: <html>", "data: {}", "data: null"]) send(line);
  expect(page).toMatchObject({ delivering: false, changes: [] });

  send(event());
  send(": alive");
  send(event("notes", "speakers", "rows"));
  expect(page).toMatchObject({ delivering: true, changes: [PARTS, ["rows", "notes"]] });
});

test("a stream that a proxy buffers is given up, so that its connection is free again", async () => {
  const page = following();
  await pass(FIRST_EVENT_TIMEOUT_MS - 1);
  expect(page.streams[0].signal.aborted).toBe(false);
  await pass(1);
  expect(page.streams[0].signal.aborted).toBe(true);

  page.streams[0].send(event("rows"));
  expect(page).toMatchObject({ delivering: false, changes: [] });
});

test("comments keep a stream trusted, and silence ends it", async () => {
  const page = following();
  page.streams[0].send(event());
  await pass(SILENCE_TIMEOUT_MS - 1);
  page.streams[0].send(": alive");
  await pass(SILENCE_TIMEOUT_MS - 1);
  expect(page.delivering).toBe(true);

  await pass(1);
  expect(page.delivering).toBe(false);
  await pass(FIRST_RETRY_MS);
  expect(page.streams.map(({ signal }) => signal.aborted)).toEqual([true, false]);
});

test("the end of a stream has the meeting fetched, in case access to it was lost", async () => {
  const page = following();
  page.streams[0].send(event());
  page.streams[0].end();
  await pass(0);
  expect(page).toMatchObject({ delivering: false, changes: [PARTS, ["meeting"]] });
});

test("the wait doubles up to a limit while streams are refused", async () => {
  const waits = await waitsBetween(8, ({ fail }) => fail());
  expect(waits).toEqual([
    2000,
    4000,
    8000,
    16_000,
    32_000,
    64_000,
    LONGEST_RETRY_MS,
    LONGEST_RETRY_MS,
  ]);
});

test("the wait also doubles while streams are cut after their first event", async () => {
  const waits = await waitsBetween(3, ({ send, end }) => end(send(event())));
  expect(waits).toEqual([2000, 4000, 8000]);
});

test("a stream that lasted makes the wait short again", async () => {
  const { streams } = following();
  streams[0].fail();
  await pass(FIRST_RETRY_MS);
  streams[1].send(event());
  await pass(30_000);
  streams[1].end();
  await pass(FIRST_RETRY_MS);
  expect(streams).toHaveLength(3);
});

test.each(["open", "waiting for a retry"])(
  "stopping while %s leaves nothing running",
  async (state) => {
    const page = following();
    page.streams[0].send(event());
    if (state !== "open") page.streams[0].end();
    await pass(0);
    page.stop();
    await pass(LONGEST_RETRY_MS);
    expect(page.streams.map(({ signal }) => signal.aborted)).toEqual([true]);
    expect([page.delivering, vi.getTimerCount()]).toEqual([false, 0]);
  },
);
