/** Audio goes when nothing needs it any more, and no sooner. */

import { type Api, BYTES_PER_MS, EPOCH_MS } from "../settings.ts";
import { type Span, Spans } from "../spans.ts";
import { ensure } from "../violation.ts";
import type { Capture } from "./model.ts";
import { type Transcript, unclearIn } from "./transcript.ts";

const ZEROS = Buffer.alloc(BYTES_PER_MS);

/** What is gone of a track that reads back as `pcm`. The rest must be as it was acknowledged. */
export function goneFrom({ id, chunks }: Capture, pcm: Buffer | null): Spans {
  if (!pcm) return new Spans(chunks);
  const gone: Span[] = [];
  const expected = Buffer.alloc((chunks.at(-1)?.end ?? 0) * BYTES_PER_MS);
  for (const chunk of chunks) {
    const at = (ms: number): number => ms * BYTES_PER_MS;
    expected.set(chunk.pcm, at(chunk.start));
    if (pcm.subarray(at(chunk.start), at(chunk.end)).equals(chunk.pcm)) continue;
    for (let ms = chunk.start; ms < chunk.end; ms += 1) {
      if (ZEROS.equals(pcm.subarray(at(ms), at(ms + 1)))) gone.push({ start: ms, end: ms + 1 });
    }
  }
  const spans = new Spans(gone);
  for (const { start, end } of spans.parts)
    expected.fill(0, start * BYTES_PER_MS, end * BYTES_PER_MS);
  ensure(expected.equals(pcm), "intact", () => `${id} does not read back as it was acknowledged`);
  return spans;
}

/** As a meeting stands after the jobs have run. */
export function isAudioNeeded({ state, unchecked, audio_until }: Api["Meeting"]): boolean {
  return state !== "done" || unchecked || audio_until !== null;
}

/** For a meeting whose audio is not needed: all that is left is the unclear rows', until their dates. */
export function checkRestGone(
  captures: readonly Capture[],
  transcript: Transcript,
  rows: readonly Api["Row"][],
  nowMs: number,
): void {
  const waiting = unclearIn(rows).filter((row) => EPOCH_MS + nowMs < (row.audio_until ?? 0));
  const places = waiting.map((row) => transcript.placeOf(row));
  for (const capture of captures) {
    const wanted = new Spans(places.filter((place) => place.capture === capture));
    const left = new Spans(capture.chunks).minus(capture.gone).minus(wanted);
    ensure(left.isEmpty, "deleted", () => `${left} of ${capture.id} is kept for no reason`);
  }
}
