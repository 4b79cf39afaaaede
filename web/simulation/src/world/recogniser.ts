import type { Press } from "../oracle/truth.ts";
import type { Random } from "../random.ts";
import { realMsOf, WORD_MS } from "../sound.ts";
import type { Sentence, Talk } from "./talk.ts";

/** The press that heard it, and its number. */
type Word = readonly [press: number, word: number];

/** How the engine and the witness behave during one run of the jobs. `ieum-sim` spells it out. */
export interface Conduct {
  readonly hasWitness: boolean;
  readonly missed: Word[];
  readonly lost: Word[];
  readonly clips: boolean;
  readonly invents: boolean;
  readonly wordsPerRow: number;
  readonly readings: number | null;
}

/** Decides what goes wrong in the speech engine, and when the witness is away. */
export class Recogniser {
  /** Once set, the witness is there and the engine makes no more mistakes. */
  isMended = false;

  readonly #random: Random;
  readonly #talk: Talk;
  /** The shares of the sentences that it skips at first, and on every reading. */
  readonly #skips: readonly [missed: number, lost: number];
  readonly #witnessAway: number;
  readonly #everLost = new Set<string>();

  constructor(random: Random, talk: Talk) {
    this.#random = random;
    this.#talk = talk;
    this.#skips = [random.pick([0, 0.3, 0.3, 1]), random.pick([0, 0, 0.15, 0.3, 0.3, 0.3, 1])];
    this.#witnessAway = random.pick([0, 0, 0, 0.5, 1]);
  }

  get mayHaveLostWords(): boolean {
    return this.#everLost.size > 0;
  }

  /** Whether there was a time when no reading would have found the word. */
  mayHaveLost(...word: Word): boolean {
    return this.#everLost.has(word.join());
  }

  conduct(presses: readonly Press[], chanceToLeave: number): Conduct {
    const random = this.#random;
    const errs = (chance: number): boolean => !this.isMended && random.chance(chance);
    const conduct: Conduct = {
      hasWitness: !errs(this.#witnessAway),
      missed: [],
      lost: [],
      clips: errs(0.5),
      invents: errs(0.4),
      wordsPerRow: random.pick([2, 4, 100]),
      readings: errs(chanceToLeave) ? random.pick([1, 1, 2, 3]) : null,
    };
    const [missed, lost] = this.#skips;
    const isMute = lost > 0 && errs(0.1);
    for (const press of presses) {
      for (const words of this.#sentencesHeard(press)) {
        if (isMute || errs(lost)) conduct.lost.push(...words);
        else if (errs(missed)) conduct.missed.push(...words);
      }
    }
    for (const word of conduct.lost) this.#everLost.add(word.join());
    return conduct;
  }

  #sentencesHeard(press: Press): Iterable<Word[]> {
    const sentences = new Map<Sentence, Word[]>();
    for (const { start, end } of press.heard.parts) {
      const firstMs = realMsOf(start) - (realMsOf(start) % WORD_MS);
      for (let atMs = firstMs; atMs < realMsOf(end); atMs += WORD_MS) {
        const sentence = this.#talk.sentenceAt(atMs);
        const word: Word = [press.number, this.#talk.wordAt(press.device.number, atMs)];
        if (sentence) sentences.set(sentence, [...(sentences.get(sentence) ?? []), word]);
      }
    }
    return sentences.values();
  }
}
