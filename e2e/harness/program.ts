import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const running = new Set<Program>();
process.on("exit", () => {
  for (const program of running) program.signal("SIGKILL");
});

/** A program in a process group of its own, so that a signal reaches all that it started. */
export class Program {
  /** Standard output and standard error, as they came. */
  output = "";

  readonly #child: ChildProcess;
  readonly #exited: Promise<void>;

  constructor(command: string, args: string[], env: NodeJS.ProcessEnv = process.env) {
    this.#child = spawn(command, args, { env, detached: true, stdio: "pipe" });
    const note = (text: unknown): void => {
      this.output += text;
      this.#child.emit("output");
    };
    this.#child.stdout?.setEncoding("utf8").on("data", note);
    this.#child.stderr?.setEncoding("utf8").on("data", note);
    running.add(this);
    this.#exited = once(this.#child, "exit")
      .catch(note)
      .then(() => {
        this.signal("SIGKILL");
        running.delete(this);
      });
  }

  /** Waits until the output matches, and gives the pattern's first group. */
  async printed(pattern: RegExp): Promise<string> {
    for (;;) {
      const match = pattern.exec(this.output);
      if (match) return match[1] ?? match[0];
      if (!running.has(this)) throw new Error(`${this.#child.spawnfile} ended:\n${this.output}`);
      await Promise.race([new Promise((wake) => this.#child.once("output", wake)), this.#exited]);
    }
  }

  signal(signal: NodeJS.Signals): void {
    if (!running.has(this) || !this.#child.pid) return;
    try {
      process.kill(-this.#child.pid, signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
    }
  }

  async kill(): Promise<void> {
    this.signal("SIGKILL");
    await this.#exited;
  }

  /** For a program that takes this as the sign to clean up and end. */
  async closeInput(): Promise<void> {
    this.#child.stdin?.destroy();
    await this.#exited;
  }
}

/** The path in `variable` if that is set, else what `make build` made. */
export function builtProgram(variable: string, name: string): string {
  const built = fileURLToPath(new URL(`../../target/debug/${name}`, import.meta.url));
  return process.env[variable] ?? built;
}

/** The path in `variable` if that is set, else the first of `names` on the PATH. */
export function findProgram(variable: string, ...names: string[]): string {
  const found = process.env[variable] ?? onPath(...names);
  if (!found) throw new Error(`Install ${names[0]}, or set ${variable} to its path`);
  return found;
}

/** The first of `names` that is on the PATH, if any is. */
export function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
