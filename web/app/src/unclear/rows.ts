/** Rows in which somebody spoke, and no words could be made out. */

import type { Meeting, Row } from "../api/types.ts";
import type { Line } from "../transcript/timeline.ts";

export type UnclearRow = Extract<Row, { kind: "untranscribed" }> & { cause: "unclear" };

export function isUnclear(line: Line): line is UnclearRow {
  return line.kind === "untranscribed" && line.cause === "unclear";
}

export function unclearAudioUrl(meetingId: string, rowId: string): string {
  return `/api/v1/meetings/${meetingId}/rows/${rowId}/audio`;
}

export interface UnclearAudio {
  readonly first: UnclearRow;
  /** When the first of this audio will be deleted. */
  readonly until: number;
}

/** Defined when unclear stretches are all that is still kept of a meeting's audio. */
export function unclearAudio(
  meeting: Meeting | undefined,
  rows: readonly Row[],
): UnclearAudio | undefined {
  if (meeting?.audio !== "kept" || meeting.audio_until || meeting.unchecked) return undefined;
  // In the next two cases the server keeps the rest of the audio too.
  if (meeting.failure && meeting.failure !== "minutes") return undefined;
  if (meeting.audio_whole && meeting.state !== "done") return undefined;
  const kept = rows.filter(isUnclear).filter((row) => row.audio === "kept" && row.audio_until);
  const until = Math.min(...kept.flatMap((row) => row.audio_until ?? []));
  return kept[0] && { first: kept[0], until };
}
