/** Holds the audio that was kept against the audio that was captured, sample by sample. */

import { SAMPLES_PER_MS, toBytes } from "./sound.ts";

/** What one audio graph was fed. */
export interface Hearing {
  readonly samples: Int16Array;
  /** When each sample was heard, in Unix ms. */
  readonly times: Float64Array;
  /** What was heard in these spans must be kept. The rest may be. */
  readonly owed: readonly { readonly from: number; readonly until: number }[];
  /** How long its page lived on after the last report. All of that is owed too. */
  readonly unreportedMs: number;
}

export interface Evidence {
  /** Each tab's hearings. */
  readonly tabs: readonly (readonly Hearing[])[];
  /** Audio that was seen in an outbox. */
  readonly reachedOutbox: readonly Int16Array[];
  readonly tracks: readonly Int16Array[];
}

export interface Measurement {
  /** Captured, and owed to the user. */
  readonly owedMs: number;
  /** Owed, and in no track. */
  readonly lostMs: number;
  /** Seen in an outbox, and in no track. */
  readonly lostFromOutboxMs: number;
  readonly doubledMs: number;
  /** In a track, but out of order, never captured, or captured by another tab than the rest. */
  readonly strayMs: number;
}

/** A stretch of a track that is, sample for sample, a stretch of one of the sources. */
export interface Run {
  readonly source: number;
  readonly sourceAt: number;
  readonly trackAt: number;
  readonly length: number;
}

/** So much noise is enough to tell where it comes from. */
const ANCHOR_SAMPLES = 2 * SAMPLES_PER_MS;
/** A graph that ends takes the witness's unfinished block with it, and works in bursts. */
const LAST_BLOCK_MS = 100;
/** A page that is told that it is leaving can go on capturing for a moment. */
const LEAVING_MS = 1000;

/** Zeros count for nothing here: they fill holes, and tell no time. */
export function measure({ tabs, reachedOutbox, tracks }: Evidence): Measurement {
  const hearings = tabs.flatMap((hearings, tab) =>
    hearings.map((one) => ({ ...one, tab, copies: new Uint8Array(one.samples.length), beyond: 0 })),
  );
  const sources = hearings.map((hearing) => hearing.samples);

  let stray = 0;
  for (const track of tracks) {
    const runs = findRuns(track, sources);
    const tab = hearings[runs[0]?.source ?? 0]?.tab;
    let latestAt = Number.NEGATIVE_INFINITY;
    stray += sounding(track);
    runs.forEach(({ source, sourceAt, trackAt, length }, index) => {
      const hearing = hearings[source];
      if (!hearing || hearing.tab !== tab) return;
      const [sourceEnd, trackEnd] = [sourceAt + length, trackAt + length];
      for (let at = sourceAt; at < sourceEnd; at += 1) {
        hearing.copies[at] = (hearing.copies[at] ?? 0) + 1;
      }
      const heardAt = hearing.times[sourceEnd - 1] ?? 0;
      if (heardAt >= latestAt) stray -= sounding(track.subarray(trackAt, trackEnd));
      latestAt = Math.max(latestAt, heardAt);
      if (sourceEnd < hearing.samples.length) return;

      // The recorder may have kept more than the witness lived to report.
      const { unreportedMs } = hearing;
      const roomMs = unreportedMs > 0 ? unreportedMs + LEAVING_MS : LAST_BLOCK_MS;
      const room = Math.round(roomMs * SAMPLES_PER_MS);
      const rest = track.subarray(trackEnd, runs[index + 1]?.trackAt).subarray(0, room);
      hearing.beyond = sounding(rest);
      stray -= hearing.beyond;
    });
  }

  let [owed, lost, doubled] = [0, 0, 0];
  for (const { samples, times, copies, unreportedMs, beyond, owed: spans } of hearings) {
    owed += unreportedMs * SAMPLES_PER_MS;
    lost += Math.max(0, unreportedMs * SAMPLES_PER_MS - beyond);
    copies.forEach((count, at) => {
      if (samples[at] === 0) return;
      doubled += Math.max(0, count - 1);
      const time = times[at] ?? 0;
      if (!spans.some(({ from, until }) => time >= from && time < until)) return;
      owed += 1;
      if (count === 0) lost += 1;
    });
  }

  const lostFromOutbox = reachedOutbox.reduce((sum, piece) => sum + missing(piece, tracks), 0);
  const ms = (samples: number): number => Math.ceil(samples / SAMPLES_PER_MS);
  return {
    owedMs: ms(owed),
    lostMs: ms(lost),
    lostFromOutboxMs: ms(lostFromOutbox),
    doubledMs: ms(doubled),
    strayMs: ms(stray),
  };
}

/** In the track's order. Where a stretch fits several places, the longest fit counts. */
export function findRuns(track: Int16Array, sources: readonly Int16Array[]): Run[] {
  const runs: Run[] = [];
  let explained = 0;
  for (let at = 0; at < track.length; ) {
    if (track[at] === 0) {
      at += 1;
      continue;
    }
    const anchorAt = Math.max(0, Math.min(at, track.length - ANCHOR_SAMPLES));
    const anchor = toBytes(track.subarray(anchorAt, anchorAt + ANCHOR_SAMPLES));
    const fits = sources.flatMap((samples, source) =>
      occurrences(anchor, samples).map((sourceAt) => {
        let [from, until] = [at, at];
        const shift = sourceAt - anchorAt;
        while (from > explained && track[from - 1] === samples[from - 1 + shift]) from -= 1;
        while (until < track.length && track[until] === samples[until + shift]) until += 1;
        return { source, sourceAt: from + shift, trackAt: from, length: until - from };
      }),
    );
    const [best] = fits.sort((a, b) => b.length - a.length);
    if (best) runs.push(best);
    at = best ? best.trackAt + best.length : at + ANCHOR_SAMPLES;
    if (best) explained = at;
  }
  return runs;
}

function occurrences(anchor: Buffer, samples: Int16Array): number[] {
  const bytes = toBytes(samples);
  const found: number[] = [];
  for (let at = bytes.indexOf(anchor); at >= 0; at = bytes.indexOf(anchor, at + 1)) {
    if (at % 2 === 0) found.push(at / 2);
  }
  return found;
}

function missing(piece: Int16Array, tracks: readonly Int16Array[]): number {
  return findRuns(piece, tracks).reduce(
    (left, { trackAt, length }) => left - sounding(piece.subarray(trackAt, trackAt + length)),
    sounding(piece),
  );
}

function sounding(samples: Int16Array): number {
  return samples.reduce((count, sample) => count + Number(sample !== 0), 0);
}
