import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { DURATIONS, EPOCH_MS } from "./settings.ts";

const BINARY =
  process.env.IEUM_SIM_BIN ??
  fileURLToPath(new URL("../../../target/debug/ieum-sim", import.meta.url));
/** Every chunk is synced to disk, which in memory costs nothing. */
const SCRATCH = existsSync("/dev/shm") ? "/dev/shm" : tmpdir();
const ANSWER_TIMEOUT_MS = 60_000;

export interface Request {
  readonly method: string;
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string | Uint8Array;
}

export interface Answer {
  readonly status: number;
  readonly body: Buffer;
}

export interface User {
  readonly id: string;
  readonly token: string;
}

/** An `ieum-sim` process: the real server, with a clock that each request sets. */
export class Server {
  readonly #folder = mkdtempSync(join(SCRATCH, "ieum-sim-"));
  readonly #agent = new Agent({ keepAlive: true });
  #running: { child: ChildProcess; port: string } | null = null;

  async send({ method, url, headers, body }: Request, nowMs: number): Promise<Answer> {
    this.#running ??= await this.#start();
    const place = { host: "127.0.0.1", port: this.#running.port, agent: this.#agent };
    const timed = { ...headers, "sim-now": EPOCH_MS + nowMs };
    return new Promise((resolve, reject) => {
      const options = { ...place, method, path: url, headers: timed, timeout: ANSWER_TIMEOUT_MS };
      const sending = request(options, (answer) => {
        const parts: Buffer[] = [];
        answer.on("data", (part: Buffer) => parts.push(part)).on("error", reject);
        answer.on("end", () => {
          resolve({ status: answer.statusCode ?? 0, body: Buffer.concat(parts) });
        });
      });
      sending.on("timeout", () => sending.destroy(new Error(`No answer to ${method} ${url}`)));
      sending.on("error", reject).end(body);
    });
  }

  async addUser(): Promise<User> {
    const { body } = await this.send({ method: "POST", url: "/sim/user" }, 0);
    return JSON.parse(body.toString());
  }

  /** The next request starts it again, on the same data. */
  async kill(): Promise<void> {
    const child = this.#running?.child;
    this.#running = null;
    this.#agent.destroy();
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  async dispose(): Promise<void> {
    await this.kill();
    rmSync(this.#folder, { recursive: true, force: true });
  }

  async #start(): Promise<{ child: ChildProcess; port: string }> {
    if (!existsSync(BINARY)) {
      throw new Error(
        `There is no ${BINARY}. Run \`cargo build -p ieum-sim\` or set IEUM_SIM_BIN.`,
      );
    }
    const settings = [this.#folder, JSON.stringify(DURATIONS)];
    const child = spawn(BINARY, settings, { stdio: ["pipe", "pipe", "inherit"] });
    for await (const url of createInterface(child.stdout))
      return { child, port: new URL(url).port };
    throw new Error(`${BINARY} did not start`);
  }
}
