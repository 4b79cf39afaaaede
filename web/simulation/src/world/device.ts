import { History } from "../oracle/truth.ts";
import { EPOCH_MS } from "../settings.ts";
import { Spans } from "../spans.ts";
import { Disk } from "./disk.ts";
import { Link } from "./link.ts";
import { LockManager } from "./locks.ts";
import { Page } from "./page.ts";
import type { World } from "./world.ts";

const DEVICES = ["laptop", "phone", "tablet"] as const;

/** One browser on one machine: a clock, a store, locks and a network, shared by its tabs. */
export class Device {
  readonly world: World;
  readonly name: string;
  readonly history: History;
  readonly disk: Disk;
  readonly link: Link;
  readonly locks = new LockManager();
  /** Null while the tab is closed. */
  readonly tabs: (Page | null)[];
  /** What the last page to leave put in local storage. */
  leftMeetingId: string | undefined;

  /** Systems differ in whether their monotonic clock counts sleep. */
  readonly #stopsInSleep: boolean;
  #dateErrorMs = 0;
  #uncountedMs = 0;
  #wakesAtMs = 0;

  constructor(world: World, name: (typeof DEVICES)[number], tabs: number) {
    const { random } = world;
    this.world = world;
    this.name = name;
    this.history = new History(name, DEVICES.indexOf(name));
    this.disk = new Disk(this);
    this.link = new Link(this);
    this.#stopsInSleep = random.chance(0.5);
    if (random.chance(0.4)) {
      const errorMs = random.pick([10_000, 3600_000, 9 * 365 * 86_400_000]);
      this.#dateErrorMs = random.between(-errorMs, errorMs);
      world.happened(name, "wrong date");
    }
    this.tabs = Array.from({ length: tabs }, (_, tab) => new Page(this, tab));
  }

  get pages(): Page[] {
    return this.tabs.filter((page) => page !== null);
  }

  get isAsleep(): boolean {
    return this.world.nowMs < this.#wakesAtMs;
  }

  get wallMs(): number {
    return EPOCH_MS + this.world.nowMs + this.#dateErrorMs;
  }

  get monotonicMs(): number {
    return this.world.nowMs - this.#uncountedMs;
  }

  /** What comes due during sleep happens on waking, in order, or up to `lateMs` after it. */
  after(delayMs: number, task: () => void, lateMs = 0): void {
    const { scheduler, random } = this.world;
    scheduler.after(delayMs, () => {
      if (!this.isAsleep) return task();
      this.after(this.#wakesAtMs - scheduler.nowMs + random.between(0, lateMs), task, lateMs);
    });
  }

  /** Opens the tab, unless it is open. */
  load(tab: number): void {
    if (this.tabs[tab]) return;
    this.tabs[tab] = new Page(this, tab);
  }

  sleep(durationMs: number): void {
    const { nowMs, random } = this.world;
    this.world.log(this.name, `sleeps for ${durationMs} ms`);
    for (const page of this.pages) page.microphone.interrupt(durationMs + random.between(0, 300));
    this.#wakesAtMs = nowMs + durationMs;
    if (this.#stopsInSleep) this.#uncountedMs += durationMs;
    this.history.sleeps = this.history.sleeps.plus(Spans.of(nowMs, nowMs + durationMs));
  }

  setClock(byMs: number): void {
    this.world.log(this.name, `its date jumps by ${byMs} ms`);
    this.#dateErrorMs += byMs;
    this.history.jumps.push({ atMs: this.world.nowMs, byMs });
  }
}
