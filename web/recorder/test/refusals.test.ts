import { expect, test } from "vitest";
import { Browser } from "./support/browser.ts";
import { counting } from "./support/microphone.ts";
import { problem } from "./support/wire.ts";

test("a refused open with audio behind it goes again as backlog", async () => {
  const code = "taken_over";
  const browser = new Browser();
  browser.goOffline();
  const { page } = await browser.record();
  await browser.run(12_000);
  browser.wire.fault = (seen) =>
    seen.kind === "open" && !seen.fields.backlog ? problem(409, code) : undefined;
  await browser.run(10_000);
  expect(page.state.stopped).toMatchObject({ asked: false, cause: { code } });
  expect(browser.wire.of("open")[0].fields.backlog).toBe(true);
  browser.expectAllSent(page.microphone.delivered);
});

test("a refused chunk is set aside, and later ones go up", async () => {
  const browser = new Browser();
  const { page, meeting } = await browser.record();
  browser.wire.fault = ({ fields }) => (fields.seq === 1 ? problem(422, "bad_audio") : undefined);
  await browser.run(15_875);
  expect(browser.wire.of("chunk").map(({ fields }) => fields.seq)).toEqual([0, 2]);
  expect(page.state.phase).toBe("recording");
  expect(page.state.unsent).toMatchObject([{ title: "Weekly", durationMs: 5000 }]);
  expect(page.state.meetings[meeting.id]).toMatchObject({ safeMs: 10_000, waitingMs: 1000 });
});

test("a chunk past the server's limit stops the recording", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  browser.wire.fault = ({ kind }) => (kind === "chunk" ? problem(409, "length_limit") : undefined);
  await browser.run(6000);
  expect(page.state.stopped?.cause).toEqual({ code: "length_limit" });
});

test("a refused close and a refused End are dropped, each with a notice", async () => {
  const browser = new Browser();
  const { page, meeting } = await browser.record();
  const answers = { close: problem(403, "forbidden"), end: problem(409, "resumed_since") };
  browser.wire.fault = ({ kind }) => answers[kind];
  await browser.wait(page.engine.end(meeting.id));
  expect(page.state.notices).toMatchObject([
    { kind: "close_dropped", problem: "forbidden" },
    { kind: "end_dropped", problem: "resumed_since", meetingId: meeting.id },
  ]);
  page.engine.dismissNotice(page.state.notices[0].id);
  expect(page.state.notices).toHaveLength(1);
  browser.expectAllSent(page.microphone.delivered);
});

test("a meeting that is gone stops its recording, with no word of the pause", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  browser.wire.fault = () => problem(404, "not_found");
  await browser.run(6000);
  expect(page.state.stopped?.cause).toEqual({ code: "refused", problem: "not_found" });
  expect(page.state.notices).toEqual([]);
});

/** Two captures, of 7 s and 1 s, into a meeting that was ended elsewhere before them. */
async function withUnsentAudio() {
  const browser = new Browser();
  const meeting = { id: "ended", title: "Weekly", duration_ms: 0, workspace_id: "board" };
  const first = await browser.load();
  browser.goOffline();
  for (const durationMs of [7000, 1000]) {
    await browser.wait(first.engine.resume(meeting));
    await browser.run(durationMs - 125);
    await browser.wait(first.engine.pause());
    await browser.run(10_000);
  }
  const no = problem(409, "meeting_ended");
  browser.wire.fault = ({ meetingId }) => (meetingId === "ended" ? no : undefined);
  await browser.run(10_000);
  first.crash();
  return { browser, page: await browser.load() };
}

test("audio whose backlog is refused too is listed, also after a reload", async () => {
  const { browser, page } = await withUnsentAudio();
  const recordedAt = browser.clock.dateErrorMs;
  expect(page.state.unsent).toEqual([
    {
      meetingId: "ended",
      title: "Weekly",
      workspaceId: "board",
      recordedAt,
      durationMs: 8000,
      problem: "meeting_ended",
    },
  ]);
  expect(page.state.meetings).toEqual({});
});

test("unsent audio downloads as a WAV file, and stays", async () => {
  const { page } = await withUnsentAudio();
  const wav = Buffer.from(await (await page.engine.downloadUnsent("ended")).arrayBuffer());
  expect(wav.toString("latin1", 0, 4) + wav.toString("latin1", 8, 16)).toBe("RIFFWAVEfmt ");
  const figures = [4, 24, 28, 40].map((at) => wav.readUInt32LE(at));
  expect(figures).toEqual([wav.length - 8, 16_000, 32_000, 256_000]);
  expect(wav.subarray(44).equals(Buffer.from(counting(128_000).buffer))).toBe(true);
  expect(page.state.unsent).toHaveLength(1);
});

test("unsent audio imports as an ended, private meeting in its workspace, at its real times", async () => {
  const { browser, page } = await withUnsentAudio();
  const id = await browser.wait(page.engine.importUnsent("ended"));
  const { wire } = browser;
  expect(wire.accepted.every(({ meetingId }) => meetingId === id)).toBe(true);
  expect(wire.of("create")[0].fields).toEqual({
    title: "Weekly",
    workspace_id: "board",
    private: true,
    backlog: true,
  });
  const starts = wire.of("open").map(({ atMs, fields }) => atMs - Number(fields.started_ms_ago));
  expect(starts).toEqual([0, 17_000]);
  expect(wire.kinds.at(-1)).toBe("end");
  browser.expectAllSent(128_000);
});

test.each([
  ["its meeting cannot be created", ["create"], problem(403, "forbidden")],
  ["its End is refused too", ["chunk", "end"], problem(409, "audio_deleted")],
  ["its End is accepted", ["chunk"], problem(409, "length_limit")],
])("unsent audio is imported with the End's choice to keep it, if %s", async (_, kinds, no) => {
  const browser = new Browser();
  browser.goOffline();
  const { page: first, meeting } = await browser.record();
  await browser.run(7000);
  await browser.wait(first.engine.end(meeting.id, { keepAudioDays: 14 }));
  browser.wire.fault = ({ kind, meetingId }) =>
    meetingId === meeting.id && kinds.includes(kind) ? no : undefined;
  await browser.run(20_000);
  first.crash();
  const page = await browser.load();
  expect(page.state.unsent).toMatchObject([{ keepAudioDays: 14 }]);
  expect(page.state.meetings).toEqual({});

  const id = await browser.wait(page.engine.importUnsent(meeting.id));
  const end = browser.wire.of("end").find(({ meetingId }) => meetingId === id);
  expect(end?.fields.keep_audio_days).toBe(14);
  expect(browser.store.entries.size).toBe(0);
});

test("an import keeps its audio for the days that it is given", async () => {
  const { browser, page } = await withUnsentAudio();
  await browser.wait(page.engine.importUnsent("ended", { keepAudioDays: 3 }));
  expect(browser.wire.of("end").map(({ fields }) => fields.keep_audio_days)).toEqual([3]);
});

test("discarding unsent audio leaves nothing", async () => {
  const { browser, page } = await withUnsentAudio();
  await browser.wait(page.engine.discardUnsent("ended"));
  browser.expectAllSent(0);
});

test("discarding a meeting stops its recording and drops what waits", async () => {
  const browser = new Browser();
  browser.goOffline();
  const { page, meeting } = await browser.record();
  await browser.run(7000);
  await browser.wait(page.engine.discardMeeting(meeting.id));
  await browser.goOnline();
  expect(page.state).toMatchObject({ phase: "idle", stopped: null });
  browser.expectAllSent(0);
});
