/** What the scenarios play into a microphone. All of it is 16 kHz mono. */

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";

export const SAMPLES_PER_MS = 16;
/** Longer than any scenario keeps a microphone open. */
export const NOISE_MS = 180_000;

const RAW = ["-t", "raw", "-r", "16000", "-c", "1", "-b", "16", "-e", "signed"];
const sox = (input: Buffer, ...args: string[]): Buffer =>
  execFileSync("sox", ["-V1", ...args], { input, maxBuffer: Number.POSITIVE_INFINITY });

/** Audio that tells its own time: any 2 ms of it occur once, and under no other seed. */
export function noise(seed: string, durationMs: number): Int16Array {
  const outputLength = durationMs * SAMPLES_PER_MS * 2;
  const bytes = createHash("shake128", { outputLength }).update(seed).digest();
  return toSamples(bytes).map((sample) => sample >> 3);
}

export function silence(durationMs: number): Int16Array {
  return new Int16Array(durationMs * SAMPLES_PER_MS);
}

export function tone(hertz: number, durationMs: number): Int16Array {
  const step = (2 * Math.PI * hertz) / (SAMPLES_PER_MS * 1000);
  return silence(durationMs).map((_, index) => 4000 * Math.sin(step * index));
}

/** Two of espeak-ng's voices that Ieum tells apart. */
export const VOICES = ["en-us", "en-us+f4"] as const;

export function speech(text: string, voice: string = VOICES[0]): Int16Array {
  const wav = execFileSync("espeak-ng", ["-v", voice, "-s", "140", "--stdout", text]);
  return toSamples(sox(wav, "-R", "-t", "wav", "-", ...RAW, "-", "gain", "-3"));
}

/** With the faint hiss of a real microphone, which never gives exact zeros. */
export function inRoom(...parts: Int16Array[]): Int16Array {
  const samples = concat(...parts);
  const hiss = noise("room", Math.ceil(lengthMs(samples)));
  return samples.map((sample, index) => sample + ((hiss[index] ?? 0) >> 8));
}

/** A WAV file in which each sentence is a row of its own. */
export function spoken(...sentences: string[]): Buffer {
  return toWav(inRoom(...sentences.flatMap((text) => [speech(text), silence(2000)])));
}

export function lengthMs(samples: Int16Array): number {
  return samples.length / SAMPLES_PER_MS;
}

export function concat(...parts: Int16Array[]): Int16Array {
  return toSamples(Buffer.concat(parts.map(toBytes)));
}

/** For each tenth of a second, from 0 to 1: how much of its energy is at this pitch. */
export function toneShares(samples: Int16Array, hertz: number): number[] {
  const size = 100 * SAMPLES_PER_MS;
  return Array.from({ length: samples.length / size }, (_, index) =>
    toneShare(samples.subarray(index * size, (index + 1) * size), hertz),
  );
}

function toneShare(samples: Int16Array, hertz: number): number {
  const step = (2 * Math.PI * hertz) / (SAMPLES_PER_MS * 1000);
  let [real, imaginary, energy] = [0, 0, 0];
  samples.forEach((sample, index) => {
    real += sample * Math.cos(step * index);
    imaginary += sample * Math.sin(step * index);
    energy += sample * sample;
  });
  return energy === 0 ? 0 : (2 * (real ** 2 + imaginary ** 2)) / (samples.length * energy);
}

export function toWav(samples: Int16Array): Buffer {
  const header = Buffer.alloc(44);
  header.write("RIFF....WAVEfmt ");
  header.writeUInt32LE(36 + samples.byteLength, 4);
  header.writeUInt32LE(16, 16);
  header.writeUInt16LE(1, 20);
  header.writeUInt16LE(1, 22);
  header.writeUInt32LE(SAMPLES_PER_MS * 1000, 24);
  header.writeUInt32LE(SAMPLES_PER_MS * 2000, 28);
  header.writeUInt16LE(2, 32);
  header.writeUInt16LE(16, 34);
  header.write("data", 36);
  header.writeUInt32LE(samples.byteLength, 40);
  return Buffer.concat([header, toBytes(samples)]);
}

export function fromWav(wav: Buffer): Int16Array {
  return toSamples(sox(wav, "-t", "wav", "-", ...RAW, "-"));
}

export function toSamples(bytes: Uint8Array): Int16Array {
  return new Int16Array(new Uint8Array(bytes).buffer);
}

export function toBytes(samples: Int16Array): Buffer {
  return Buffer.from(samples.buffer, samples.byteOffset, samples.byteLength);
}
