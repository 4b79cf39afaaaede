import type { Hit, Passage } from "../api/types.ts";
import type { Held } from "../meeting/held.ts";

/** Enough to read into the hit, and little enough for it to show on a phone's second line. */
const LEAD_LENGTH = 40;

export interface Found {
  readonly meetingId: string;
  readonly held: Held;
  readonly recorder: string;
  readonly title: Hit["parts"];
  readonly hits: Hit[];
}

/** In the server's order. A hit in the title marks the title itself. */
export function byMeeting(hits: readonly Hit[]): Found[] {
  const found = new Map<string, Found>();
  for (const hit of hits) {
    const meetingId = hit.meeting_id;
    const title = hit.title ? [{ text: hit.title, hit: false }] : [];
    const recorder = hit.recorder_name;
    const known = found.get(meetingId) ?? { meetingId, held: hit, recorder, title, hits: [] };
    const more = hit.kind === "title" ? { title: hit.parts } : { hits: [...known.hits, hit] };
    found.set(meetingId, { ...known, ...more });
  }
  return [...found.values()];
}

/** The passages whose best line is not one of the hits. */
export function notAmong(hits: readonly Hit[], passages: readonly Passage[]): Passage[] {
  const place = (it: Hit | Passage): string => [it.meeting_id, it.row_id, it.note_id].join();
  const shown = new Set(hits.map(place));
  return passages.filter((passage) => !shown.has(place(passage)));
}

/** Cuts a long run-up to the first hit, between words where it can. */
export function nearHit(parts: Hit["parts"]): Hit["parts"] {
  const [first, ...rest] = parts;
  if (!first || first.hit || rest.length === 0) return parts;
  const lead = [...first.text];
  if (lead.length <= LEAD_LENGTH) return parts;
  const text = lead
    .slice(-LEAD_LENGTH)
    .join("")
    .replace(/^\S*\s+(?=\S)/, "");
  return [{ text: `…${text}`, hit: false }, ...rest];
}

/** Each name once, as it is first spelt: the server matches a name in any case. */
export function distinctNames(names: readonly (string | null)[]): string[] {
  const seen = new Map<string, string>();
  for (const name of names) {
    if (name && !seen.has(name.toLowerCase())) seen.set(name.toLowerCase(), name);
  }
  return [...seen.values()];
}
