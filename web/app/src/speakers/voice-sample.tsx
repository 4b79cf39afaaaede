import type { ReactNode } from "react";
import type { Row } from "../api/types.ts";
import type { MeetingView } from "../meeting/view.ts";
import { keptAudioUrl } from "../playback/api.ts";
import { Listen } from "../playback/listen.tsx";
import { longestRow, type Person } from "./people.ts";

const SAMPLE_MS = 5000;

interface Props {
  view: MeetingView;
  rows: readonly Row[];
  person: Person;
  playable: boolean;
}

/** Helps to tell who a speaker is: something that they said, and its sound where that is kept. */
export function VoiceSample({ view, rows, person, playable }: Props): ReactNode {
  const row = longestRow(rows, person.id);
  if (!row) return null;
  const span = { startMs: row.start_ms, endMs: Math.min(row.end_ms, row.start_ms + SAMPLE_MS) };
  return (
    <blockquote className={`speaker-quote voice-${person.colour}`}>
      <p>{row.text}</p>
      {playable && <Listen url={keptAudioUrl(view.id)} span={span} />}
    </blockquote>
  );
}
