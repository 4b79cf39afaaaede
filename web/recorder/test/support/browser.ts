import { createHash, randomUUID } from "node:crypto";
import { expect } from "vitest";
import {
  type Durations,
  Engine,
  type EngineOptions,
  MemoryStore,
  type Store,
  type TimelineUpdate,
} from "../../src/engine/index.ts";
import { FakeClock } from "./clock.ts";
import { FakeLocks } from "./locks.ts";
import { counting, FakeMicrophone } from "./microphone.ts";
import { Wire } from "./wire.ts";

const DURATIONS: Durations = {
  chunk_ms: 5000,
  lease_ms: 30_000,
  poll_ms: 1500,
  interrupt_after_ms: 600_000,
  max_recording_ms: 14_400_000,
  limit_warning_ms: 300_000,
  sleep_after_ms: 30_000,
  unsaved_warning_ms: 60_000,
  silent_input_ms: 10_000,
};

/** One browser: its pages share a clock, a store, locks and a network. */
export class Browser {
  readonly clock = new FakeClock();
  readonly store = new MemoryStore();
  readonly locks = new FakeLocks();
  readonly wire = new Wire();
  readonly durations: Durations;
  storeFault: (operation: keyof Store) => "fail" | "hang" | undefined = () => undefined;

  constructor(durations: Partial<Durations> = {}) {
    this.durations = { ...DURATIONS, ...durations };
  }

  async load(options: Partial<EngineOptions> = {}) {
    const page = new Page(this, options);
    await this.run(0);
    return page;
  }

  /** Loads a page and starts a meeting in it. The first block of audio is in by then. */
  async record() {
    const page = await this.load();
    const result = await this.wait(page.engine.start({ title: "Weekly" }));
    if (!result.ok) throw new Error(`Refused: ${result.refusal.code}`);
    return { page, meeting: { id: result.meetingId, title: "Weekly", duration_ms: 0 } };
  }

  run(durationMs: number) {
    return this.clock.advance(durationMs);
  }

  /** Lets time pass until the promise settles. */
  async wait<T>(promise: Promise<T>): Promise<T> {
    let done = false;
    const watched = promise.finally(() => {
      done = true;
    });
    await this.run(0);
    for (let step = 0; !done && step < 1000; step += 1) await this.run(125);
    return watched;
  }

  goOffline() {
    this.wire.fault = () => "offline";
  }

  async goOnline() {
    this.wire.fault = () => undefined;
    await this.run(this.durations.lease_ms / 3);
  }

  /** The server has these samples in order, each once, and the browser keeps nothing. */
  expectAllSent(samples: number) {
    const sent = this.wire.audio;
    expect(sent.length).toBe(samples);
    expect(Buffer.from(sent.buffer).equals(Buffer.from(counting(samples).buffer))).toBe(true);
    expect([...this.store.entries.keys(), ...this.store.audio.keys()]).toEqual([]);
  }
}

export class Page {
  readonly engine: Engine;
  readonly microphone: FakeMicrophone;
  readonly timeline: TimelineUpdate[] = [];
  #browser: Browser;
  #alive = true;

  constructor(browser: Browser, options: Partial<EngineOptions>) {
    const { durations, store, wire } = browser;
    const clock = browser.clock.forPage(() => this.#alive);
    const guard = async <T>(operation: keyof Store, work: () => Promise<T>): Promise<T> => {
      const fault = this.#alive ? browser.storeFault(operation) : "hang";
      if (fault === "fail") throw new Error("The store failed");
      return fault === "hang" ? new Promise(() => {}) : work();
    };
    const onTimeline = (update: TimelineUpdate) => void this.timeline.push(update);
    this.#browser = browser;
    this.microphone = new FakeMicrophone(clock);
    this.engine = new Engine(
      { userId: "user", device: "Laptop", durations, onTimeline, ...options },
      {
        clock,
        locks: browser.locks.forPage(this),
        source: this.microphone,
        network: (request) =>
          this.#alive ? wire.handle(request, browser.clock.nowMs) : new Promise(() => {}),
        openStore: async () => ({
          readEntries: () => guard("readEntries", () => store.readEntries()),
          readAudio: (key) => guard("readAudio", () => store.readAudio(key)),
          write: (batch) => guard("write", () => store.write(batch)),
          close: () => {},
        }),
        sha256: (bytes) => createHash("sha256").update(bytes).digest("hex"),
        newId: randomUUID,
        random: () => 0.5,
      },
    );
  }

  get state() {
    return this.engine.getState();
  }

  /** It does nothing more, but keeps its locks. */
  freeze() {
    this.#alive = false;
  }

  crash() {
    this.freeze();
    this.#browser.locks.releaseAll(this);
  }
}
