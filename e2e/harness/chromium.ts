import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram, Program } from "./program.ts";
import { noise, toWav } from "./sound.ts";

const FLAGS = [
  "--headless",
  "--lang=en-US",
  "--remote-debugging-port=0",
  "--use-fake-device-for-media-stream",
  "--autoplay-policy=no-user-gesture-required",
  "--password-store=basic",
  "--use-mock-keychain",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-component-extensions-with-background-pages",
  "--disable-extensions",
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/** Longer than any scenario keeps a microphone open. */
export const NOISE_MS = 120_000;

/** Chromium on a profile that outlives it, with a file as its microphone. */
export class Chromium {
  readonly #folder: string;
  readonly #flags: string[];
  #program: Program | undefined;

  constructor(folder: string, flags: string[] = []) {
    mkdirSync(folder, { recursive: true });
    this.#folder = folder;
    this.#flags = flags;
  }

  /** Gives the address to drive it at. */
  start(): Promise<string> {
    this.#program = new Program(findProgram("CHROMIUM", "chromium", "google-chrome"), [
      ...FLAGS,
      ...this.#flags,
      `--user-data-dir=${join(this.#folder, "profile")}`,
      `--use-file-for-fake-audio-capture=${this.#microphone}%noloop`,
      "about:blank",
    ]);
    return this.#program.printed(/DevTools listening on (\S+)\n/);
  }

  /** Plays from its start each time that the microphone is opened, and is followed by silence. */
  play(samples: Int16Array = noise(randomUUID(), NOISE_MS)): void {
    writeFileSync(`${this.#microphone}.new`, toWav(samples));
    renameSync(`${this.#microphone}.new`, this.#microphone);
  }

  signal(signal: "SIGSTOP" | "SIGCONT"): void {
    this.#program?.signal(signal);
  }

  async kill(): Promise<void> {
    await this.#program?.kill();
  }

  get #microphone(): string {
    return join(this.#folder, "microphone.wav");
  }
}
