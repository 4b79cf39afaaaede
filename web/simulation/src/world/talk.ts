import type { Random } from "../random.ts";
import { WORD_MS } from "../sound.ts";

/** A word's number has its moment in the bits below these, and in these whose it is. */
const VERSION_BITS = 13;

/** Counted in words' lengths from the start of the schedule. */
export interface Sentence {
  readonly start: number;
  readonly end: number;
  /** The devices hear the same, different words, one different word, or only one hears it. */
  readonly heard: "alike" | "apart" | "nearly alike" | "by one";
  /** That one word, or that one device. */
  readonly odd: number;
}

/** What is said around the devices, whether or not they record. */
export class Talk {
  readonly #random: Random;
  /** One for each word's length of time, and null in a pause. */
  readonly #moments: (Sentence | null)[] = [];

  constructor(random: Random) {
    this.#random = random;
  }

  sentenceAt(realMs: number): Sentence | null {
    const moment = Math.floor(realMs / WORD_MS);
    while (this.#moments.length <= moment) this.#goOn();
    return this.#moments[moment] ?? null;
  }

  /** The number of the word that a device hears, which no other moment has, or 0 for silence. */
  wordAt(device: number, realMs: number): number {
    const sentence = this.sentenceAt(realMs);
    if (!sentence) return 0;
    const { start, end, heard, odd } = sentence;
    if (heard === "by one" && odd % 2 !== device % 2) return 0;
    const moment = Math.floor(realMs / WORD_MS);
    const isOdd = moment === start + (odd % (end - start));
    const isOwn = heard === "apart" || (heard === "nearly alike" && isOdd);
    return ((isOwn ? device + 2 : 1) << VERSION_BITS) | moment;
  }

  #goOn(): void {
    const [random, start] = [this.#random, this.#moments.length];
    const sentence: Sentence = {
      start,
      end: start + random.pick([1, 2, 2, 3, 3, 4, 7]),
      heard: random.pick(["alike", "alike", "alike", "apart", "nearly alike", "by one"]),
      odd: random.between(0, 11),
    };
    this.#moments.push(...Array<Sentence>(sentence.end - start).fill(sentence));
    this.#moments.push(...Array<null>(random.pick([0, 1, 1, 2, 3])).fill(null));
  }
}
