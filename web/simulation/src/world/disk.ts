import type { Batch, Entry, Pcm, Store } from "@ieum/recorder/engine";
import { checkDeletion } from "../oracle/audio.ts";
import { describe, marksIn } from "../sound.ts";
import { Spans } from "../spans.ts";
import type { Device } from "./device.ts";
import type { Page } from "./page.ts";

/** One browser's IndexedDB. Transactions take time, run in order, and are all or nothing. */
export class Disk {
  readonly entries = new Map<string, Entry>();
  /** `full` refuses only the writes that add audio. */
  trouble: "broken" | "full" | null = null;
  /** A page may hold audio in memory alone, and has told its user that a crash would lose it. */
  isReduced = false;

  readonly #device: Device;
  readonly #audio = new Map<string, { pcm: Pcm; marks: Spans }>();
  readonly #slowestWriteMs: number;
  #busyUntilMs = 0;

  constructor(device: Device) {
    this.#device = device;
    this.#slowestWriteMs = device.world.random.pick([5, 30, 60]);
  }

  /** Going by the samples themselves, whatever the entries say of them. */
  get marks(): Spans {
    return Spans.union([...this.#audio.values()].map(({ marks }) => marks));
  }

  connect(page: Page): Store {
    const { random } = this.#device.world;
    const read = <T>(look: () => T): Promise<T> =>
      this.#transact(page, random.between(1, 4), this.trouble === "broken", look);
    return {
      readEntries: () => read(() => [...this.entries.values()].sort(byKey)),
      readAudio: (key) => read(() => this.#audio.get(key)?.pcm),
      write: (batch) => {
        const adds = [...batch.audio.values()].some((pcm) => pcm !== null);
        const fails = this.trouble === "broken" || (this.trouble === "full" && adds);
        return this.#transact(page, random.between(1, this.#slowestWriteMs), fails, () => {
          if (!page.isAlive) this.#device.world.happened(page.name, "crash during a write");
          if (page.isAlive || random.chance(0.5)) this.#commit(page, batch);
        });
      },
      close: () => {},
    };
  }

  #transact<T>(page: Page, takesMs: number, fails: boolean, work: () => T): Promise<T> {
    const { nowMs, tally } = this.#device.world;
    this.#busyUntilMs = Math.max(this.#busyUntilMs, nowMs) + takesMs;
    return new Promise((resolve, reject) => {
      this.#device.after(this.#busyUntilMs - nowMs, () => {
        if (fails) {
          tally.count("store failure");
          if (page.isAlive) reject(new Error("The store failed"));
          return;
        }
        const result = work();
        if (page.isAlive) resolve(result);
      });
    });
  }

  #commit(page: Page, batch: Batch): void {
    const { world } = this.#device;
    const changes: string[] = [];
    for (const [key, entry] of batch.entries) {
      if (entry?.kind !== "capture") changes.push(`${entry ? "+" : "-"}${key}`);
      if (entry) this.entries.set(key, entry);
      else this.entries.delete(key);
    }
    const before = this.marks;
    for (const [key, pcm] of batch.audio) {
      if (pcm) this.#audio.set(key, { pcm, marks: marksIn(pcm) });
      else this.#audio.delete(key);
    }
    const after = this.marks;
    world.truth.stored = world.truth.stored.plus(after);
    if (changes.length > 0) {
      world.log(page.name, `store ${changes.join(" ")}; it holds ${describe(after)}`);
    }
    checkDeletion(world.ledger, before.minus(after));
  }
}

function byKey(a: Entry, b: Entry): number {
  return a.key < b.key ? -1 : 1;
}
