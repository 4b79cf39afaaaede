import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram, onPath, Program } from "./program.ts";
import type { Room } from "./room.ts";
import { NOISE_MS, noise, toWav } from "./sound.ts";

const FLAGS = [
  "--headless",
  "--lang=en-US",
  "--remote-debugging-port=0",
  "--autoplay-policy=no-user-gesture-required",
  "--password-store=basic",
  "--use-mock-keychain",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-component-extensions-with-background-pages",
  "--disable-extensions",
  // Pages of the browser's own, which would take more than half of the work of starting it.
  "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/** Without a GPU, drawing the level meter costs more than recording does. */
export const LITTLE_MOTION = "--force-prefers-reduced-motion";

export interface ChromiumOptions {
  readonly flags?: string[];
  /** A command that is given Chromium's own as its further arguments, and runs it. */
  readonly launcher?: string[];
  /** Its microphone is this room's, and not a file. */
  readonly room?: Room;
  /**
   * Use Chromium's headless shell if it is installed. It runs pages and stores their data as the
   * full browser does, for a quarter of the work to start, but it has no tabs or permission prompts.
   */
  readonly shell?: boolean;
}

/** Chromium on a profile that outlives it, with a file as its microphone. */
export class Chromium {
  readonly #folder: string;
  readonly #options: ChromiumOptions;
  #program: Program | undefined;

  constructor(folder: string, options: ChromiumOptions = {}) {
    mkdirSync(folder, { recursive: true });
    this.#folder = folder;
    this.#options = options;
  }

  /** Gives the address to drive it at. */
  start(): Promise<string> {
    const { flags = [], launcher = [], room, shell } = this.#options;
    const fromFile = [
      "--use-fake-device-for-media-stream",
      `--use-file-for-fake-audio-capture=${this.#microphone}%noloop`,
    ];
    const profile = `--user-data-dir=${join(this.#folder, "profile")}`;
    const args = [...FLAGS, ...flags, ...(room ? [] : fromFile), profile];
    const shellPath = shell ? onPath("chromium-headless-shell") : undefined;
    // The shell gives no microphone without this flag. The full browser would open a page of its own.
    args.push(shellPath ? "--use-fake-ui-for-media-stream" : "about:blank");
    const chromium = shellPath ?? findProgram("CHROMIUM", "chromium", "google-chrome");
    const [command = chromium, ...rest] = [...launcher, chromium, ...args];
    this.#program = new Program(command, rest, room?.env);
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
