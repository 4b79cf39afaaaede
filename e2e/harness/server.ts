import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import type { components } from "@ieum/recorder/schema";
import type { Cluster } from "./cluster.ts";
import { builtProgram, Program } from "./program.ts";
import { fromWav } from "./sound.ts";

export type Meeting = components["schemas"]["Meeting"];
export type Timeline = components["schemas"]["Timeline"];

/** Flags of `ieum serve`, without the dashes. */
export type Settings = Record<string, string>;

/**
 * Short, so that faults take seconds. Without workers the audio stays for the audit. A scenario
 * shortens the other limits only if it is about them, or a busy machine would trip them.
 */
export const SETTINGS: Settings = {
  workers: "off",
  "chunk-length": "1s",
  "capture-lease": "6s",
  "poll-every": "500ms",
  "sweep-every": "1s",
  "unsaved-warning": "3s",
};

/** For a server that labels speakers, with the copy of the model that `make test` installs. */
export const LABELLING: Settings = {
  "voice-model": join(import.meta.dirname, "../../target/tools/voices/campplus_cn_en_common.pt"),
};

/** The default final, language and sentence models are gigabytes, and a guess depends on a free core. A flag outranks these. */
const UNLESS_ASKED = {
  IEUM_FINAL_MODEL: "off",
  IEUM_LLM_LOCAL: "off",
  IEUM_PROVISIONAL_WORDS: "off",
  IEUM_SENTENCE_MODEL: "off",
};

export const ACCOUNT = { email: "owner@example.com", password: "a long enough password" };

export const BINARY = builtProgram("IEUM_BIN", "ieum");

const MODEL_TIMEOUT_MS = 300_000;
const CAPTURE_TIMEOUT_MS = 60_000;

/** `ieum serve` on a free port, and its API as the account's owner sees it. */
export class Server {
  url = "";

  readonly #dataDir: string;
  readonly #cluster: Cluster | null;
  #program: Program | undefined;
  #worker: Program | undefined;
  #token: Promise<string> | undefined;

  constructor(dataDir: string, cluster: Cluster | null) {
    this.#dataDir = dataDir;
    this.#cluster = cluster;
  }

  get log(): string {
    return (this.#program?.output ?? "") + (this.#worker?.output ?? "");
  }

  /** Started again, it has the same data and another port. A cluster's worker runs by itself. */
  async start(settings: Settings, env: NodeJS.ProcessEnv = {}): Promise<void> {
    // With no copy of the voiceprint model, a server that labels speakers would download one.
    const speakers = "voice-model" in settings ? {} : { IEUM_SPEAKERS: "off" };
    const serverEnv = { ...UNLESS_ASKED, ...speakers, ...env };
    if (this.#cluster && settings.workers === "on") {
      const { workers: _, ...rest } = settings;
      const workerEnv = { ...this.#env, ...this.#cluster.workerEnv, ...serverEnv };
      this.#worker = new Program(BINARY, ["worker", ...toFlags(rest)], workerEnv);
      return this.start({ ...rest, workers: "off" }, env);
    }
    const args = ["serve", "--listen", "127.0.0.1:0", ...toFlags(settings)];
    this.#program = new Program(BINARY, args, { ...this.#env, ...serverEnv });
    this.url = await this.#program.printed(/listening on (\S+)\n/);
  }

  async kill(): Promise<void> {
    await this.#program?.kill();
    await this.#worker?.kill();
  }

  async firstAccountLink(): Promise<string> {
    if (!this.#program) throw new Error("The server was not started");
    return this.#program.printed(/(http\S+\/setup#\S+)\n/);
  }

  async addAccount(): Promise<void> {
    await this.#run(["user", "add", ACCOUNT.email, "--password-stdin"], ACCOUNT.password);
  }

  /** The first time, this includes downloading it. */
  async modelReady(): Promise<void> {
    const deadline = Date.now() + MODEL_TIMEOUT_MS;
    for (;;) {
      const { state } = (await (await this.#get("/status")).json()).speech;
      if (state === "ready") return;
      if (Date.now() > deadline) throw new Error(`The speech model is still ${state}`);
      await setTimeout(200);
    }
  }

  /** Waits until a capture is open. A page that gets no answer for 3 s records without one. */
  async captureOpened(): Promise<void> {
    const deadline = Date.now() + CAPTURE_TIMEOUT_MS;
    while (!(await this.meetings()).some(({ state }) => state === "recording")) {
      if (Date.now() > deadline) throw new Error("No meeting is being recorded");
      await setTimeout(100);
    }
  }

  /** Newest first. */
  async meetings(): Promise<Meeting[]> {
    const list = await this.#get("/meetings?limit=100");
    return (await list.json()).meetings;
  }

  /** The newest meeting. */
  async meeting(): Promise<Meeting> {
    const [meeting] = await this.meetings();
    if (!meeting) throw new Error("The server has no meeting");
    return meeting;
  }

  async timeline(): Promise<Timeline> {
    return (await this.#get(`/meetings/${(await this.meeting()).id}/timeline`)).json();
  }

  /** The timeline's rows that have no audio, with how long each lasted. */
  async gaps(): Promise<{ cause: string; durationMs: number }[]> {
    return (await this.timeline()).rows.flatMap((row) => {
      if (row.kind === "speech" || row.kind === "untranscribed") return [];
      const durationMs = row.kind === "pause" ? row.duration_ms : row.end_ms - row.start_ms;
      return [{ cause: row.cause, durationMs }];
    });
  }

  /** The audio of every capture of every meeting. */
  async tracks(): Promise<Int16Array[]> {
    const paths = (await this.meetings()).flatMap(({ id, captures }) =>
      captures.map((capture) => `/meetings/${id}/captures/${capture.id}/audio`),
    );
    const download = async (path: string): Promise<Int16Array> =>
      fromWav(Buffer.from(await (await this.#get(path)).arrayBuffer()));
    return Promise.all(paths.map(download));
  }

  /** Read from the disk, whatever the database says. */
  audioFiles(): string[] {
    if (this.#cluster) return this.#cluster.objects();
    return readdirSync(join(this.#dataDir, "audio"), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => entry.name);
  }

  async #get(path: string): Promise<Response> {
    this.#token ??= this.#run(["token", "create", ACCOUNT.email]);
    const headers = { authorization: `Bearer ${await this.#token}` };
    const response = await fetch(`${this.url}/api/v1${path}`, { headers });
    if (!response.ok) throw new Error(`GET ${path}: ${await response.text()}`);
    return response;
  }

  async #run(args: string[], input?: string): Promise<string> {
    const command = promisify(execFile)(BINARY, args, { env: this.#env });
    command.child.stdin?.end(input);
    return (await command).stdout.trim();
  }

  /** Leaves out the developer's own settings, which may name a real database. */
  get #env(): NodeJS.ProcessEnv {
    const kept = Object.entries(process.env).filter(
      ([name]) => !/^(AWS_|IEUM_(?!APP_DIR$))/.test(name),
    );
    return {
      ...Object.fromEntries(kept),
      ...this.#cluster?.serverEnv,
      IEUM_DATA_DIR: this.#dataDir,
    };
  }
}

function toFlags(settings: Settings): string[] {
  return Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]);
}
