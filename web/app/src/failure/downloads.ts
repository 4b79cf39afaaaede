import type { Meeting, Row } from "../api/types.ts";
import { spans } from "../strip/shape.ts";

/** The parts of a failed meeting that still have something to hear. */
export function downloadable(meeting: Meeting, rows: readonly Row[]): Meeting["captures"] {
  const lost = spans(rows, ["unrecorded", "damaged", "not_uploaded"]);
  // Audio that came after the rest was deleted is all that there is, and it is what failed.
  const wordless = rows.filter((row) => row.kind === "untranscribed" && row.audio !== "deleted");
  return meeting.captures.filter(({ start_ms: startMs, duration_ms: durationMs }) => {
    const endMs = startMs + durationMs;
    if (durationMs === 0 || lost.some(([from, to]) => from <= startMs && endMs <= to)) return false;
    if (meeting.audio_whole) return true;
    if (meeting.failure === "minutes") return false;
    return wordless.some((row) => row.start_ms < endMs && startMs < row.end_ms);
  });
}
