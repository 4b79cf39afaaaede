import { expect, test } from "vitest";
import { Resampler } from "../src/browser/resampler.ts";

/** A second of a tone, at 16 kHz. */
function resampled(rate: number, hertz: number) {
  const output: number[] = [];
  const resampler = new Resampler(rate, 16_000, (sample) => output.push(sample));
  for (let at = 0; at < rate; at += 1) resampler.push(Math.sin((2 * Math.PI * hertz * at) / rate));
  return output;
}

/** In the second half: the tone's amplitude, and that of all else. */
function measure(output: number[], hertz: number) {
  const steady = output.slice(8000);
  const mean = (of: (sample: number, angle: number) => number) =>
    steady.reduce((sum, one, at) => sum + of(one, (2 * Math.PI * hertz * at) / 16_000), 0) / 4000;
  const tone = Math.hypot(
    mean((sample, angle) => sample * Math.sin(angle)),
    mean((sample, angle) => sample * Math.cos(angle)),
  );
  return { tone, rest: Math.sqrt(Math.abs(mean((sample) => sample ** 2) - tone ** 2)) };
}

test.each([8000, 22_050, 44_100, 48_000, 96_000])("%i Hz keeps pitch, level and time", (rate) => {
  for (const hertz of [100, 1000, Math.min(rate, 16_000) * 0.375]) {
    const output = resampled(rate, hertz);
    const { tone, rest } = measure(output, hertz);
    expect(output).toHaveLength(16_000);
    expect(tone).toBeCloseTo(1, 2);
    expect(rest).toBeLessThan(0.001);
  }
});

test.each([44_100, 48_000])("what is too high for 16 kHz does not fold back from %i Hz", (rate) => {
  for (const hertz of [8200, 12_000, 15_000]) {
    expect(Math.max(...resampled(rate, hertz).slice(100).map(Math.abs))).toBeLessThan(0.001);
  }
});
