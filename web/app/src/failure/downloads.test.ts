import { expect, test } from "vitest";
import { downloadable } from "./downloads.ts";

const captures = [
  { id: "first", start_ms: 0, duration_ms: 10 },
  { id: "empty", start_ms: 10, duration_ms: 0 },
  { id: "late", start_ms: 10, duration_ms: 10 },
];
const row = (kind, start_ms, end_ms, more = {}) => ({ kind, start_ms, end_ms, ...more });

test.each([
  ["all the audio is there", "no_words", true, [], ["first", "late"]],
  [
    "one part is lost whole",
    "damaged",
    true,
    [row("unrecorded", 0, 18, { cause: "damaged" })],
    ["late"],
  ],
  ["only late audio is left", "transcription", false, [row("untranscribed", 10, 20)], ["late"]],
  [
    "an unclear stretch has lost its audio",
    "transcription",
    false,
    [row("untranscribed", 2, 4, { audio: "deleted" }), row("untranscribed", 10, 20)],
    ["late"],
  ],
  ["only unclear stretches are left", "minutes", false, [row("untranscribed", 2, 4)], []],
])("what can be downloaded when %s", (_case, failure, audio_whole, rows, ids) => {
  expect(downloadable({ failure, audio_whole, captures }, rows).map(({ id }) => id)).toEqual(ids);
});
