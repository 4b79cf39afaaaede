import { expect, test } from "vitest";
import { Browser } from "./support/browser.ts";
import { problem, type Seen } from "./support/wire.ts";

const notedAt = ({ atMs, fields }: Seen) => atMs - Number(fields.noted_ms_ago);

/** Recording with no network, with a note at 3 s. */
async function withWaitingNote() {
  const browser = new Browser();
  browser.goOffline();
  const { page, meeting } = await browser.record();
  await browser.run(3000 - browser.clock.nowMs);
  await browser.wait(page.engine.note(meeting, "Ask about the budget"));
  return { browser, page, meeting };
}

test("a note shows at once, at the recording's position", async () => {
  const { page, meeting } = await withWaitingNote();
  expect(page.state.notes).toMatchObject([
    { meetingId: meeting.id, text: "Ask about the budget", atMs: 3000, problem: null },
  ]);
});

test("a note follows its meeting's create, goes before the End, and keeps its time", async () => {
  const { browser, page, meeting } = await withWaitingNote();
  await browser.wait(page.engine.end(meeting.id));
  await browser.run(60_000);
  await browser.goOnline();
  expect(browser.wire.kinds).toEqual(["create", "open", "note", "close", "chunk", "end"]);
  expect(browser.wire.of("note").map(notedAt)).toEqual([3000]);
  expect(page.state.notes).toEqual([]);
  browser.expectAllSent(page.microphone.delivered);
});

test("a note survives a crash right after it was made", async () => {
  const { browser, page } = await withWaitingNote();
  page.crash();
  await browser.run(20_000);
  const next = await browser.load();
  expect(next.state.notes).toMatchObject([{ text: "Ask about the budget", atMs: 3000 }]);
  await browser.goOnline();
  expect(browser.wire.of("note").map(notedAt)).toEqual([3000]);
  expect(browser.store.entries.size).toBe(0);
});

test.each([
  ["a lost answer", "lost answer" as const],
  ["a portal's 200", { status: 200, body: "<html>" }],
  ["a 503", problem(503, "unavailable")],
])("after %s the same note goes again", async (_name, fault) => {
  const browser = new Browser();
  const { page, meeting } = await browser.record();
  browser.wire.fault = ({ kind }) => (kind === "note" ? fault : undefined);
  await browser.wait(page.engine.note(meeting, ""));
  await browser.run(4000);
  expect(page.state.notes).toHaveLength(1);
  await browser.goOnline();
  const attempts = browser.wire.seen.filter(({ kind }) => kind === "note");
  expect(attempts.length).toBeGreaterThan(1);
  expect(new Set(attempts.map((seen) => `${seen.fields.id} ${notedAt(seen)}`)).size).toBe(1);
  expect(page.state.notes).toEqual([]);
});

test("a note from a second tab is sent by the one that records", async () => {
  const browser = new Browser();
  const { meeting } = await browser.record();
  const viewer = await browser.load();
  await browser.wait(viewer.engine.note({ ...meeting, duration_ms: 9000 }, "From here"));
  expect(viewer.state.notes).toMatchObject([{ atMs: 9000 }]);
  await browser.run(4000);
  expect(browser.wire.of("note")).toMatchObject([{ fields: { text: "From here" } }]);
  expect(viewer.state.notes).toEqual([]);
});

test("a refused note blocks nothing, and stays through a reload until it is discarded", async () => {
  const { browser, page, meeting } = await withWaitingNote();
  browser.wire.fault = ({ kind }) =>
    kind === "note" ? problem(422, "invalid_request") : undefined;
  await browser.run(10_000);
  expect(page.state.phase).toBe("recording");
  await browser.wait(page.engine.end(meeting.id));
  expect(browser.wire.kinds.at(-1)).toBe("end");
  page.crash();

  const next = await browser.load();
  expect(next.state.meetings).toEqual({});
  expect(next.state.notes).toMatchObject([{ title: "Weekly", problem: "invalid_request" }]);
  await browser.wait(next.engine.discardNote(next.state.notes[0].id));
  browser.expectAllSent(page.microphone.delivered);
});

test("notes are set aside with a meeting that is refused, and imported with its audio", async () => {
  const { browser, page, meeting } = await withWaitingNote();
  const no = problem(403, "forbidden");
  browser.wire.fault = ({ meetingId }) => (meetingId === meeting.id ? no : undefined);
  await browser.run(10_000);
  expect(page.state.notes).toMatchObject([{ problem: "forbidden" }]);

  const id = await browser.wait(page.engine.importUnsent(meeting.id));
  expect(browser.wire.of("note").map((seen) => [seen.meetingId, notedAt(seen)])).toEqual([
    [id, 3000],
  ]);
  browser.expectAllSent(page.microphone.delivered);
});

test("deleting a meeting drops its notes", async () => {
  const { browser, page, meeting } = await withWaitingNote();
  await browser.wait(page.engine.discardMeeting(meeting.id));
  await browser.goOnline();
  expect(browser.wire.kinds).toEqual([]);
  browser.expectAllSent(0);
});
