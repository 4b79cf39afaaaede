import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Program } from "./program.ts";
import { NOISE_MS, noise, toWav } from "./sound.ts";

/** A PulseAudio of the scenario's own, for microphones that are real devices to the browser. */
export class Room {
  /** For programs that are to find it. */
  readonly env: NodeJS.ProcessEnv;

  readonly #folder: string;
  readonly #players: Program[] = [];
  #pulse: Program | undefined;
  #microphone: { name: string; module: string } | undefined;

  static async start(folder: string): Promise<Room> {
    const room = new Room(folder);
    await room.#start();
    return room;
  }

  private constructor(folder: string) {
    this.#folder = folder;
    const PULSE_SERVER = `unix:${this.#socket}`;
    this.env = { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder, PULSE_SERVER };
  }

  /** Replaces the microphone, as a Bluetooth headset does when it changes its profile. */
  async useMicrophone(rate: number): Promise<void> {
    const old = this.#microphone;
    const name = `room${rate}`;
    const sink = [`sink_name=${name}`, `rate=${rate}`, "channels=1", "norewinds=1"];
    const module = await this.#pactl("load-module", "module-null-sink", ...sink);
    const source = [`source_name=${name}microphone`, `master=${name}.monitor`];
    await this.#pactl("load-module", "module-remap-source", ...source);
    await this.#pactl("set-default-source", `${name}microphone`);
    if (old) await this.#pactl("unload-module", old.module);
    this.#microphone = { name, module };
  }

  /** Into the present microphone. */
  play(samples: Int16Array): void {
    const file = join(this.#folder, `sound-${this.#players.length}.wav`);
    writeFileSync(file, toWav(samples));
    const flags = [`--device=${this.#microphone?.name}`, "--latency-msec=500"];
    this.#players.push(new Program("paplay", [...flags, file], this.env));
  }

  /** Unless something is playing. */
  fillWithNoise(): void {
    if (this.#players.length === 0) this.play(noise(randomUUID(), NOISE_MS));
  }

  async hush(): Promise<void> {
    for (const player of this.#players.splice(0)) await player.kill();
  }

  async stop(): Promise<void> {
    await this.hush();
    await this.#pulse?.kill();
  }

  async #start(): Promise<void> {
    const modules = [
      `module-native-protocol-unix socket=${this.#socket} auth-anonymous=1`,
      "module-null-sink sink_name=speakers norewinds=1",
    ];
    const flags = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--log-level=info"];
    this.#pulse = new Program(
      "pulseaudio",
      [...flags, ...modules.map((it) => `--load=${it}`)],
      this.env,
    );
    await this.#pulse.printed(/Daemon startup complete/);
    await this.useMicrophone(16_000);
  }

  async #pactl(...args: string[]): Promise<string> {
    return (await promisify(execFile)("pactl", args, { env: this.env })).stdout.trim();
  }

  get #socket(): string {
    return join(this.#folder, "pulse.socket");
  }
}
