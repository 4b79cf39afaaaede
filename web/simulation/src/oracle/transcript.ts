/** A meeting's rows, held against what was really said. */

import { type Api, BYTES_PER_MS, DURATIONS, EPOCH_MS } from "../settings.ts";
import { MADE_UP, pressOf, read, realMsOf, WORD_MS } from "../sound.ts";
import { type Span, Spans } from "../spans.ts";
import { ensure } from "../violation.ts";
import type { World } from "../world/world.ts";
import type { Capture, Meeting } from "./model.ts";

/** Less voice than this is never unclear. The witness may be off by a few milliseconds. */
const SHORTEST_UNCLEAR_MS = 1000 + 5;
/** With no row for this much voice, the engine has failed, however short each sentence was. */
const BLANK_MS = 3000;

export type SpeechRow = Extract<Api["Row"], { kind: "speech" }>;
export type UnclearRow = Extract<Api["Row"], { kind: "untranscribed" }>;

/** A span of its capture. */
export interface Place extends Span {
  readonly capture: Capture;
}

interface Spoken extends Span {
  readonly press: number;
  readonly word: number;
}

/** What the oracle remembers of one meeting's transcript. */
export class Transcript {
  readonly #world: World;
  readonly #meeting: Meeting;
  /** By the row's id. */
  readonly #unclear = new Map<string, Place & { untilMs?: number }>();
  /** What the owner has typed in or, with no text, removed or dismissed. */
  #owners: (Place & { readonly text: string })[] = [];
  /** Where the jobs found a track's audio to stop, and so may have cut a sentence in two. */
  readonly #seams = new Map<Capture, Set<number>>();
  #lookedAtMs = 0;
  /** The owner has chosen to keep the audio. */
  isKept = false;

  constructor(world: World, meeting: Meeting) {
    this.#world = world;
    this.#meeting = meeting;
  }

  noteWork(): void {
    for (const capture of this.#meeting.captures) {
      const borders = new Spans(capture.chunks).parts.flatMap(({ start, end }) => [start, end]);
      this.#seams.set(capture, new Set([...(this.#seams.get(capture) ?? []), ...borders]));
    }
  }

  noteWritten(row: SpeechRow | UnclearRow, text: string): void {
    const place = this.placeOf(row);
    this.#owners = this.#owners.filter((one) => row.kind !== "speech" || one.text !== row.text);
    this.#owners.push({ ...place, text });
  }

  /** `audio` is what the row plays, which tells whose it is. */
  noteUnclear(row: UnclearRow, audio: Buffer | null): void {
    const { nowMs, recogniser } = this.#world;
    const known = this.#unclear.get(row.id);
    if (row.audio === "deleted") {
      ensure(!audio && nowMs >= (known?.untilMs ?? Infinity), "unclear", () => {
        return `the audio of ${this.#name(row)} is deleted, and its date is ${known?.untilMs}`;
      });
      return;
    }
    const place = this.#placesUnder(row).find((one) => audio?.equals(pcmAt(one)));
    ensure(place, "unclear", () => `${this.#name(row)} does not play the audio at its place`);
    const isHard = ({ press, word }: Spoken): boolean => recogniser.mayHaveLost(press, word);
    ensure(this.#spoken(place).some(isHard), "read-again", () => {
      return `${this.#name(row)} is unclear, though the engine would have read it by itself`;
    });
    const untilMs = row.audio_until === undefined ? undefined : row.audio_until - EPOCH_MS;
    const earliestMs = known?.untilMs ?? this.#lookedAtMs + DURATIONS.paused_retention_ms;
    const latestMs = this.isKept ? Infinity : nowMs + DURATIONS.paused_retention_ms;
    const isFair = untilMs === undefined || (earliestMs <= untilMs && untilMs <= latestMs);
    ensure(isFair, "unclear", () => `the date of ${this.#name(row)} is ${untilMs}`);
    this.#unclear.set(row.id, { ...place, untilMs });
  }

  /** Each unclear row has been noted. */
  checkRows(rows: readonly Api["Row"][]): void {
    const { tally, nowMs } = this.#world;
    this.#lookedAtMs = nowMs;
    const speech = rows.filter((row) => row.kind === "speech");

    for (const { text, capture, start } of this.#owners.filter(({ text }) => text)) {
      const atMs = this.#meeting.offsetMs(capture) + start;
      const found = speech.filter((row) => row.text === text && row.start_ms === atMs);
      ensure(found.length === 1, "corrections", () => `"${text}" is not once at ${atMs}`);
    }

    const written = speech.filter(({ text }) => text !== MADE_UP);
    const placed = written.map((row) => ({ row, ...this.placeOf(row) }));
    const order = this.#meeting.inOrder;
    for (const one of placed) {
      for (const other of placed) {
        if (one === other || order.indexOf(other.capture) < order.indexOf(one.capture)) continue;
        const [a, b] = [one.row, other.row];
        if (a.end_ms <= b.start_ms || b.end_ms <= a.start_ms) continue;
        const [words, others] = [read(a.text)?.words ?? [], read(b.text)?.words ?? []];
        ensure(words.length === 0 || !words.every((word) => others.includes(word)), "once", () => {
          return `${this.#name(a)} is shown, and ${this.#name(b)} has the same words`;
        });
        if (one.capture !== other.capture) tally.count("different words both shown");
      }
    }
  }

  /** The audio that is gone has its words in some row, or a row of its own that says unclear. */
  checkAccounted(rows: readonly Api["Row"][]): void {
    const texts = rows.flatMap((row) => (row.kind === "speech" ? (read(row.text) ?? []) : []));
    const marked = [...unclearIn(rows).map((row) => this.placeOf(row)), ...this.#owners];
    for (const capture of this.#meeting.captures) {
      const gone = capture.gone.minus(new Spans(marked.filter((it) => it.capture === capture)));
      const spoken = gone.parts.flatMap((span) => this.#spoken({ ...span, capture }));
      const missing = spoken.filter(({ press, word }) => {
        const holders = texts.filter(({ words }) => words.includes(word));
        if (holders.length > 0 && holders.every((holder) => holder.press !== press))
          this.#world.tally.count("same word shown once");
        return holders.length === 0;
      });
      const seams = [...(this.#seams.get(capture) ?? [])];
      const cuts = new Spans(seams.map((start) => ({ start, end: start + 1 })));
      const lost = new Spans(missing).minus(cuts).parts;
      const long = new Spans(lost.filter(({ start, end }) => end - start >= SHORTEST_UNCLEAR_MS));
      ensure(long.isEmpty, "transcribed", () => {
        const at = this.#meeting.place(capture, long.parts);
        return `${at} of ${capture.id} is deleted, and no row has its words or says unclear`;
      });
    }
  }

  /** Checked text has voice under it. A meeting fails when most of its voice has no words. */
  checkVerdict(rows: readonly Api["Row"][], { failure, unchecked }: Api["Meeting"]): void {
    const { id, captures } = this.#meeting;
    const madeUp = rows.find((row) => row.kind === "speech" && row.text === MADE_UP);
    ensure(!madeUp || unchecked, "made-up", () => `${madeUp && this.#name(madeUp)} has no voice`);

    const voiceMs = (places: Place[]): number =>
      places.reduce((sum, place) => sum + new Spans(this.#spoken(place)).size, 0);
    const halfMs = voiceMs(captures.map((capture) => ({ capture, start: 0, end: Infinity }))) / 2;
    // Stretches that have one date were judged together.
    const unclearMs = (date: number | undefined): number =>
      voiceMs(unclearIn(rows).flatMap((it) => (it.audio_until === date ? this.placeOf(it) : [])));
    const doubtMs = 50;
    const isBlank = rows.every(({ kind }) => kind !== "speech") && 2 * halfMs > BLANK_MS - doubtMs;
    const mayFail = isBlank || unclearMs(undefined) > halfMs - doubtMs;
    ensure(failure !== "no_words" || mayFail, "no-words", () => {
      return `${id} has failed, with ${unclearMs(undefined)} of ${2 * halfMs} ms of voice unclear`;
    });
    const dates = this.isKept ? [] : unclearIn(rows).flatMap((row) => row.audio_until ?? []);
    const hasNoWords = dates.some((date) => unclearMs(date) > halfMs + doubtMs);
    ensure(!hasNoWords, "no-words", () => `most of ${id} has no words, and it has not failed`);
  }

  /** Whose audio a row stands for. The words of a speech row must have been said there. */
  placeOf(row: SpeechRow | UnclearRow): Place {
    const place = row.kind === "speech" ? this.#placeOfText(row) : this.#unclear.get(row.id);
    ensure(place, "transcribed", () => `${this.#name(row)} is not of any one track's audio there`);
    return place;
  }

  #placeOfText(row: SpeechRow): Place | undefined {
    const text = read(row.text);
    if (!text) return this.#owners.find((one) => one.text === row.text);
    return this.#placesUnder(row).find((place) => {
      const said = this.#spoken(place).filter(({ press }) => press === text.press);
      return text.words.every((word, index) => said[index]?.word === word);
    });
  }

  #placesUnder({ start_ms, end_ms }: Api["Row"]): Place[] {
    return this.#meeting.captures.flatMap((capture) => {
      const offsetMs = this.#meeting.offsetMs(capture);
      const [start, end] = [start_ms - offsetMs, end_ms - offsetMs];
      const hasAudio = Spans.of(start, end).minus(new Spans(capture.chunks)).isEmpty;
      return hasAudio ? { capture, start, end } : [];
    });
  }

  /** In order. It goes by the marks and the talk, and not by the words that the audio spells. */
  #spoken({ capture, start, end }: Place): Spoken[] {
    const { talk, truth } = this.#world;
    const spoken: Spoken[] = [];
    for (const chunk of capture.chunks) {
      let at = chunk.start;
      for (const run of chunk.runs) {
        const { device } = truth.pressOf(run.start);
        for (let mark = run.start; mark < run.end; ) {
          const length = Math.min(run.end - mark, WORD_MS - (realMsOf(mark) % WORD_MS));
          const [press, word] = [pressOf(mark), talk.wordAt(device.number, realMsOf(mark))];
          const span = { start: Math.max(at, start), end: Math.min(at + length, end) };
          if (word && span.start < span.end) {
            const last = spoken.at(-1);
            const before = last?.word === word && last.end === span.start ? spoken.pop() : null;
            spoken.push({ press, word, start: (before ?? span).start, end: span.end });
          }
          mark += length;
          at += length;
        }
      }
    }
    return spoken;
  }

  #name({ start_ms, end_ms }: Api["Row"]): string {
    return `the row at ${start_ms}..${end_ms} of ${this.#meeting.id}`;
  }
}

export function unclearIn(rows: readonly Api["Row"][]): UnclearRow[] {
  return rows.flatMap((row) => (row.kind === "untranscribed" && row.cause ? [row] : []));
}

function pcmAt({ capture, start, end }: Place): Buffer {
  const parts = capture.chunks.map(({ pcm, start: origin }) => {
    const byte = (ms: number): number => Math.max(0, ms - origin) * BYTES_PER_MS;
    return pcm.subarray(byte(start), byte(end));
  });
  return Buffer.concat(parts);
}
