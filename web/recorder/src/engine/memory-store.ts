import type { Entry } from "./entries.ts";
import type { Batch, Pcm, Store } from "./platform.ts";

/** A store for simulations. Hand the same one to several engines, and they are tabs. */
export class MemoryStore implements Store {
  readonly entries = new Map<string, Entry>();
  readonly audio = new Map<string, Pcm>();

  async readEntries(): Promise<Entry[]> {
    return [...this.entries.values()].sort((a, b) => (a.key < b.key ? -1 : 1));
  }

  async readAudio(key: string): Promise<Pcm | undefined> {
    return this.audio.get(key);
  }

  async write(batch: Batch): Promise<void> {
    apply(this.entries, batch.entries);
    apply(this.audio, batch.audio);
  }

  close(): void {}
}

function apply<T>(values: Map<string, T>, changes: ReadonlyMap<string, T | null>): void {
  for (const [key, value] of changes) {
    if (value === null) values.delete(key);
    else values.set(key, value);
  }
}
