/** Made-up sounds at 16 kHz. Each gives its value at a time in ms. */

export type Sound = (atMs: number) => number;

/** From 0 up to 1, the same for the same seed. */
export function seeded(seed: number): () => number {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

export function hiss(amplitude: number, seed = 1): Sound {
  const random = seeded(seed);
  return () => amplitude * (2 * random() - 1);
}

export function tone(amplitude: number, hertz: number): Sound {
  return (atMs) => amplitude * Math.sin((2 * Math.PI * hertz * atMs) / 1000);
}

/** Four syllables a second, from the start to the end of each span. */
export function talk(amplitude: number, ...spans: [fromMs: number, toMs: number][]): Sound {
  const vowel = mix(tone(amplitude, 440), tone(amplitude / 2, 1100));
  return (atMs) => {
    if (!spans.some(([fromMs, toMs]) => fromMs <= atMs && atMs < toMs)) return 0;
    return vowel(atMs) * (0.55 + 0.45 * Math.cos((2 * Math.PI * atMs) / 250));
  };
}

export function mix(...sounds: Sound[]): Sound {
  return (atMs) => sounds.reduce((sum, sound) => sum + sound(atMs), 0);
}

export function samplesOf(sound: Sound, length: number, from = 0) {
  return new Int16Array(length).map((_, index) => sound((from + index) / 16));
}
