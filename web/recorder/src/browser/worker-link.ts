import type { Engine } from "../engine/engine.ts";
import type { Command, ToPage, ToWorker } from "./messages.ts";

const RESPAWN_AFTER_MS = 3000;

type Init = Extract<ToWorker, { type: "init" }>;
type News = Exclude<ToPage, { type: "result" }>;
type Result<C extends Command> = Awaited<ReturnType<Engine[C]>>;

/** Starts the worker, and carries the engine's commands to it. */
export class WorkerLink {
  readonly #init: Init;
  readonly #onNews: (news: News) => void;
  readonly #calls = new Map<
    number,
    { resolve(value: unknown): void; reject(why: unknown): void }
  >();
  #lastCallId = 0;
  #worker: Worker | null = null;
  #respawn: ReturnType<typeof setTimeout> | undefined;
  #closed = false;

  constructor(options: Init["options"], onNews: (news: News) => void) {
    this.#init = { type: "init", options };
    this.#onNews = onNews;
    this.#spawn();
  }

  /** Rejects if the worker's script cannot be loaded. */
  call<C extends Command>(command: C, ...args: Parameters<Engine[C]>): Promise<Result<C>> {
    if (this.#closed) return Promise.reject(new Error("The recorder was disposed of"));
    if (!this.#worker) this.#spawn();
    this.#lastCallId += 1;
    const id = this.#lastCallId;
    return new Promise((resolve, reject) => {
      this.post({ type: "call", id, command, args });
      this.#calls.set(id, { resolve, reject });
    });
  }

  post(message: ToWorker, transfer: Transferable[] = []): void {
    this.#worker?.postMessage(message, transfer);
  }

  close(): void {
    this.#closed = true;
    this.#drop(new Error("The recorder was disposed of"));
  }

  #spawn(): void {
    clearTimeout(this.#respawn);
    this.#worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }: MessageEvent<ToPage>) => {
      if (data.type !== "result") return this.#onNews(data);
      const call = this.#calls.get(data.id);
      this.#calls.delete(data.id);
      if ("error" in data) call?.reject(data.error);
      else call?.resolve(data.value);
    };
    this.#worker.onerror = (event) => {
      // An exception leaves the worker running. A plain event means that it never loaded.
      if (event instanceof ErrorEvent) return;
      this.#drop(new Error("The recorder's worker could not be loaded"));
      this.#respawn = setTimeout(() => this.#spawn(), RESPAWN_AFTER_MS);
    };
    this.post(this.#init);
  }

  #drop(why: Error): void {
    clearTimeout(this.#respawn);
    this.#worker?.terminate();
    this.#worker = null;
    for (const call of this.#calls.values()) call.reject(why);
    this.#calls.clear();
  }
}
