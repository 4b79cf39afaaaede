import { SAMPLES_PER_MS } from "./entries.ts";
import { SLICE_MS, SpeechMeter } from "./speech-meter.ts";

/** The server's detector hears the end of a word for about this much longer. */
const MARGIN_MS = 150;
/** The server cuts at this pause after any speech. It may have waited, having heard less than we. */
const LONGEST_PAUSE_MS = 1200;
/** How many chunks may be saved up in silence, for a quick exchange. */
const SPARE_CHUNKS = 4;

/**
 * Says when a chunk is worth sealing before it is full: once it holds a pause at which the server
 * will cut a window and transcribe it. A wrong guess costs a request or some seconds, never audio.
 *
 * Whatever the sound, there are at most twice as many chunks as there would be full ones, and
 * `SPARE_CHUNKS` more.
 */
export class EarlySeal {
  readonly #meter = new SpeechMeter();
  /** In ms: a chunk costs half of a full one's length, and audio that is heard pays for it. */
  readonly #costMs: number;
  #creditMs: number;
  /** From the first word after the last pause that counted, to the latest word. */
  #speechMs = 0;
  /** Since the latest word. Infinite when there is nothing left to send on. */
  #pauseMs = Number.POSITIVE_INFINITY;
  #holdsPause = false;

  constructor(chunkMs: number) {
    this.#costMs = chunkMs / 2;
    this.#creditMs = SPARE_CHUNKS * this.#costMs;
  }

  /** It stays true until the chunk is sealed, even if somebody speaks again. */
  get isDue(): boolean {
    return this.#holdsPause && this.#creditMs >= this.#costMs;
  }

  hear(samples: Int16Array): void {
    const earnedMs = samples.length / SAMPLES_PER_MS;
    this.#creditMs = Math.min(this.#creditMs + earnedMs, SPARE_CHUNKS * this.#costMs);
    for (const sound of this.#meter.hear(samples)) {
      if (sound === "speech") this.#speak();
      else if (sound === "quiet") this.#pause();
      else this.#forget();
    }
  }

  /** Call it for every chunk, early or not. */
  sealed(): void {
    this.#creditMs = Math.max(0, this.#creditMs - this.#costMs);
    this.#holdsPause = false;
  }

  #speak(): void {
    this.#speechMs += SLICE_MS + (this.#speechMs > 0 ? this.#pauseMs : 0);
    this.#pauseMs = 0;
  }

  #pause(): void {
    if (this.#pauseMs === Number.POSITIVE_INFINITY) return;
    this.#pauseMs += SLICE_MS;
    const neededMs = this.#speechMs > 0 ? closingPauseMs(this.#speechMs) : LONGEST_PAUSE_MS;
    if (this.#pauseMs < neededMs + MARGIN_MS) return;
    this.#holdsPause = true;
    if (this.#speechMs > 0) this.#speechMs = 0;
    else this.#forget();
  }

  #forget(): void {
    this.#speechMs = 0;
    this.#pauseMs = Number.POSITIVE_INFINITY;
  }
}

/**
 * As `closing_pause` in crates/speech/src/windows/cut.rs, but for its longest. A few words may end
 * a longer window there, since that detector hears voices which this one does not.
 */
function closingPauseMs(speechMs: number): number {
  if (speechMs < 7000) return 800;
  if (speechMs < 12_000) return 550;
  return speechMs < 18_000 ? 350 : 220;
}
