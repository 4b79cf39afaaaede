/**
 * Audio that says where it came from. The two lowest bits of each millisecond's sixteen samples
 * spell its mark: which press of the button recorded it, and at what real time. The next bit
 * spells the number of the word that is being said, if any. The other bits are then a synthetic
 * voice, and otherwise silent.
 */

import { SAMPLES_PER_MS } from "./settings.ts";
import { type Span, Spans } from "./spans.ts";
import { ensure } from "./violation.ts";

/** How long every word takes. */
export const WORD_MS = 512;
/** What the engine writes for silence. */
export const MADE_UP = "zzz zzz";

const MARKS_PER_PRESS = 2 ** 24;
const VOICE = synthesizeVoice();

export function markOf(press: number, realMs: number): number {
  return press * MARKS_PER_PRESS + realMs;
}

export function pressOf(mark: number): number {
  return Math.floor(mark / MARKS_PER_PRESS);
}

export function realMsOf(mark: number): number {
  return mark % MARKS_PER_PRESS;
}

export function encode({ start, end }: Span, wordAt: (realMs: number) => number): Int16Array {
  const samples = new Int16Array((end - start) * SAMPLES_PER_MS);
  for (let mark = start, at = 0; mark < end; mark += 1) {
    const voiceAt = (mark % WORD_MS) * SAMPLES_PER_MS;
    const word = wordAt(realMsOf(mark));
    for (let index = 0; index < SAMPLES_PER_MS; index += 1, at += 1) {
      const voice = word ? (VOICE[voiceAt + index] ?? 0) : 0;
      samples[at] = voice | (((word >>> index) & 1) << 2) | ((mark >>> (2 * index)) & 3);
    }
  }
  return samples;
}

/** The runs of marks in the order in which they stand. Every bit must be as it was recorded. */
export function decode(pcm: Uint8Array): Span[] {
  ensure(pcm.length % (2 * SAMPLES_PER_MS) === 0, "intact", () => "audio is cut mid-sample");
  const samples = new Int16Array(pcm.buffer, pcm.byteOffset, pcm.length / 2);
  const runs: { start: number; end: number }[] = [];
  let run: (typeof runs)[number] | undefined;
  for (let at = 0; at < samples.length; at += SAMPLES_PER_MS) {
    let mark = 0;
    let isWord = 0;
    for (let index = 0; index < SAMPLES_PER_MS; index += 1) {
      mark |= ((samples[at + index] ?? 0) & 3) << (2 * index);
      isWord |= (samples[at + index] ?? 0) & 4;
    }
    const voiceAt = (mark % WORD_MS) * SAMPLES_PER_MS;
    let intact = mark >= MARKS_PER_PRESS;
    for (let index = 0; index < SAMPLES_PER_MS; index += 1) {
      intact &&= ((samples[at + index] ?? 0) & ~7) === (isWord ? VOICE[voiceAt + index] : 0);
    }
    if (!intact) ensure(false, "intact", () => "there is audio that no microphone gave");
    if (run?.end === mark) run.end += 1;
    else {
      run = { start: mark, end: mark + 1 };
      runs.push(run);
    }
  }
  return runs;
}

export function marksIn(pcm: Uint8Array): Spans {
  return new Spans(decode(pcm));
}

/** The engine spells a word's number in four letters, and ends a row with a full stop per press. */
export function read(text: string): { press: number; words: number[] } | undefined {
  const [, letters, stops] = /^([a-p]{4}(?: [a-p]{4})*)(\.+)$/.exec(text) ?? [];
  if (!letters || !stops) return undefined;
  const number = (word: string): number =>
    [...word].reduce((sum, letter) => 16 * sum + "abcdefghijklmnop".indexOf(letter), 0);
  return { press: stops.length, words: letters.split(" ").map(number) };
}

export function describe(marks: Spans): string {
  const parts = marks.parts.map(({ start, end }) => {
    return `${realMsOf(start)}..${realMsOf(end)} ms of press ${pressOf(start)}`;
  });
  return parts.join(", ") || "nothing";
}

/** Two syllables of "ah": harmonics of a gliding pitch, shaped by three formants. */
function synthesizeVoice(): Int16Array {
  const formants = [700, 1200, 2600];
  const length = WORD_MS * SAMPLES_PER_MS;
  let phase = 0;
  return Int16Array.from({ length }, (_, index) => {
    const turn = (2 * Math.PI * index) / length;
    const pitch = 125 + 20 * Math.sin(turn);
    phase += (2 * Math.PI * pitch) / (1000 * SAMPLES_PER_MS);
    let sum = 0;
    for (let harmonic = 1; harmonic <= 24; harmonic += 1) {
      const gains = formants.map((formant) => 1 / (1 + ((harmonic * pitch - formant) / 120) ** 2));
      sum += (gains.reduce((a, b) => a + b, 0.2) * Math.sin(harmonic * phase)) / harmonic ** 0.5;
    }
    return Math.round(sum * 4000 * (0.55 - 0.45 * Math.cos(2 * turn))) & ~7;
  });
}
