/** The server's view of a meeting, held against the model's. */

import { type Api, EPOCH_MS } from "../settings.ts";
import { Spans } from "../spans.ts";
import { ensure, ensureSame } from "../violation.ts";
import { type Meeting, pauseCause } from "./model.ts";

export function checkMeeting(model: Meeting, meeting: Api["Meeting"]): void {
  const endedAtMs = meeting.ended_at === null ? null : meeting.ended_at - EPOCH_MS;
  ensureSame(endedAtMs, model.endedAtMs ?? null, "ending", `the end of ${model.id}`);
  const isRecording = meeting.state === "recording";
  ensureSame(isRecording, model.open !== undefined, "lease", `that ${model.id} is being recorded`);
  const expected = model.inOrder.map((capture) => ({
    id: capture.id,
    device: capture.dating.from.name,
    start_ms: model.offsetMs(capture),
    duration_ms: model.lengthMs(capture),
  }));
  ensureSame(meeting.captures, expected, "accounted", `the list of captures of ${model.id}`);
}

export function checkTimeline(model: Meeting, { rows, totals }: Api["Timeline"]): void {
  const whole = Spans.of(0, model.covered.size);
  const audio = audioOf(model);
  const speech = spansOf(rows, "speech");
  const untranscribed = spansOf(rows, "untranscribed").minus(speech);
  const unrecorded = spansOf(rows, "unrecorded");
  const starts = rows.map((row) => row.start_ms);
  ensureSame(
    starts,
    starts.toSorted((a, b) => a - b),
    "accounted",
    "the order of the rows",
  );
  ensureSame(`${unrecorded}`, `${whole.minus(audio)}`, "accounted", "the unrecorded time");
  const unfounded = speech.plus(untranscribed).minus(audio);
  ensureSame(`${unfounded}`, "nothing", "accounted", "the time with rows for audio, but none");

  const pauses = rows.filter((row) => row.kind === "pause");
  const expected: Api["Totals"] = {
    duration_ms: whole.size,
    speech_ms: speech.size,
    untranscribed_ms: untranscribed.size,
    silence_ms: audio.minus(speech).minus(untranscribed).size,
    unrecorded_ms: unrecorded.size,
    paused_ms: pauses.reduce((sum, row) => sum + row.duration_ms, 0),
  };
  ensureSame(totals, expected, "accounted", "the totals");
  checkPauses(model, pauses);
  for (const row of rows) {
    if (row.kind === "unrecorded") checkUnrecorded(model, row);
  }
}

function checkPauses(model: Meeting, rows: Extract<Api["Row"], { kind: "pause" }>[]): void {
  const { open } = model;
  // A capture that has only just opened may or may not show the pause before it yet.
  if (open && model.lengthMs(open) === 0) return;
  const pauses = model.pauses();
  const places = rows.map((row) => [row.start_ms, row.end_ms, row.duration_ms]);
  const expected = pauses.map(({ atMs, durationMs }) => [atMs, atMs, durationMs]);
  ensureSame(places, expected, "accounted", "the list of pauses");
  for (const [index, { cause, start_ms }] of rows.entries()) {
    const fits = pauses[index]?.after.map(pauseCause).includes(cause);
    ensure(fits, "cause", () => `the pause at ${start_ms} of ${model.id} is called ${cause}`);
  }
}

function checkUnrecorded(model: Meeting, row: Extract<Api["Row"], { kind: "unrecorded" }>): void {
  const holes = model.captures.map((capture) => {
    return model.place(
      capture,
      model.holes(capture).filter(({ cause }) => cause === row.cause),
    );
  });
  const wrong = Spans.of(row.start_ms, row.end_ms).minus(Spans.union(holes));
  ensure(wrong.isEmpty, "cause", () => `${wrong} of ${model.id} is put down to ${row.cause}`);
}

function audioOf(model: Meeting): Spans {
  return Spans.union(model.captures.map((capture) => model.place(capture, capture.chunks)));
}

function spansOf(rows: readonly Api["Row"][], kind: Api["Row"]["kind"]): Spans {
  const chosen = rows.filter((row) => row.kind === kind);
  return new Spans(chosen.map((row) => ({ start: row.start_ms, end: row.end_ms })));
}
