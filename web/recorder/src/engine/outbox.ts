import { type Entry, frameKeys } from "./entries.ts";
import type { Batch, Pcm, Platform } from "./platform.ts";
import { StoreLink } from "./store-link.ts";

const STORE_TIMEOUT_MS = 4000;
const REOPEN_AFTER_MS = 2000;
/**
 * Each piece of unwritten audio adds this much to a write's time-out and to the wait for a retry,
 * because hours of audio that were held in memory take long to write.
 */
const MS_PER_AUDIO_VALUE = 20;

export interface Edit {
  readonly put?: readonly Entry[];
  readonly remove?: readonly string[];
  readonly audio?: readonly (readonly [key: string, pcm: Pcm | null])[];
}

/**
 * Holds all that the server has not acknowledged: in memory, with a copy in the browser's store.
 *
 * An edit shows here at once. It reaches the store in one transaction with all earlier edits, so
 * the store always holds a state that the outbox really had. While the store fails, edits and their
 * audio stay in memory.
 */
export class Outbox {
  readonly #platform: Platform;
  readonly #link: StoreLink;
  readonly #onChange: () => void;
  readonly #onQueued: () => void;
  readonly #entries = new Map<string, Entry>();
  readonly #unwritten = {
    entries: new Map<string, Entry | null>(),
    audio: new Map<string, Pcm | null>(),
  };
  #edits = 0;
  #writtenEdits = 0;
  #waiters: { edits: number; orFailed: boolean; resolve: () => void }[] = [];
  #writing = false;
  #failing = { read: false, write: false };
  #cancelReopen: (() => void) | null = null;
  #closed = false;
  #refreshing: Promise<boolean> = Promise.resolve(true);
  #editedSinceRead: Set<string> | null = null;
  #lastOrder = 0;

  constructor(platform: Platform, onChange: () => void, onQueued: () => void) {
    this.#onQueued = onQueued;
    this.#platform = platform;
    this.#link = new StoreLink(platform);
    this.#onChange = onChange;
  }

  /** Whether the last read or the last write of the store failed. */
  get storeFailing(): boolean {
    return this.#failing.read || this.#failing.write;
  }

  get size(): number {
    return this.#entries.size;
  }

  has(key: string): boolean {
    return this.#entries.has(key);
  }

  all(): Entry[] {
    return [...this.#entries.values()];
  }

  ofKind<K extends Entry["kind"]>(kind: K): Extract<Entry, { kind: K }>[] {
    return this.all().filter((entry): entry is Extract<Entry, { kind: K }> => entry.kind === kind);
  }

  /**
   * The `order` for a new entry. It is based on the date, so that the entry also comes after those
   * of other tabs that this tab has not read yet.
   */
  nextOrder(): number {
    this.#lastOrder = Math.max(this.#lastOrder + 1, Math.floor(this.#platform.clock.wallMs()));
    return this.#lastOrder;
  }

  edit({ put = [], remove = [], audio = [] }: Edit): void {
    for (const key of remove) this.#set(key, null);
    for (const entry of put) this.#set(entry.key, entry);
    for (const [key, pcm] of audio) this.#unwritten.audio.set(key, pcm);
    this.#edits += 1;
    if (!this.#cancelReopen) void this.#write();
    this.#onChange();
    if (put.some((entry) => entry.kind !== "capture")) this.#onQueued();
  }

  /**
   * Deletes entries with their audio, and any `capture` and `keep` entries that nothing needs now.
   */
  remove(entries: readonly Entry[], put: readonly Entry[] = []): void {
    const gone = new Set([...entries, ...put].map((entry) => entry.key));
    const kept = [...this.all().filter((entry) => !gone.has(entry.key)), ...put];
    const spent = spentEntries(kept);
    const audioKeys = entries.flatMap((entry) => {
      if (entry.kind === "capture") return frameKeys(entry);
      return entry.kind === "chunk" ? [entry.key] : [];
    });
    this.edit({
      put: put.filter((entry) => !spent.includes(entry)),
      remove: [...entries, ...spent].map((entry) => entry.key),
      audio: audioKeys.map((key) => [key, null]),
    });
  }

  /** Resolves when the edits so far are on disk, or the store is failing. */
  settled(): Promise<void> {
    return this.#wait(true);
  }

  /** Resolves when the edits so far are on disk, however long that takes. */
  stored(): Promise<void> {
    return this.#wait(false);
  }

  holdsInMemory(audioKey: string): boolean {
    return this.#unwritten.audio.has(audioKey);
  }

  /** Undefined if it was deleted, perhaps by another tab. Rejects if the store cannot say. */
  async readAudio(key: string): Promise<Pcm | undefined> {
    if (this.holdsInMemory(key)) return this.#unwritten.audio.get(key) ?? undefined;
    return this.#link.use(STORE_TIMEOUT_MS, (store) => store.readAudio(key));
  }

  /** Takes in what other tabs and earlier loads wrote. False if the store could not be read. */
  refresh(): Promise<boolean> {
    this.#refreshing = this.#refreshing.then(() => this.#read());
    return this.#refreshing;
  }

  close(): void {
    this.#closed = true;
    this.#cancelReopen?.();
    this.#link.close();
    for (const waiter of this.#waiters.splice(0)) waiter.resolve();
  }

  #set(key: string, entry: Entry | null): void {
    if (entry) this.#entries.set(key, entry);
    else this.#entries.delete(key);
    this.#unwritten.entries.set(key, entry);
    this.#editedSinceRead?.add(key);
  }

  #wait(orFailed: boolean): Promise<void> {
    const failed = orFailed && this.#failing.write;
    if (failed || this.#closed || this.#writtenEdits === this.#edits) return Promise.resolve();
    return new Promise((resolve) => this.#waiters.push({ edits: this.#edits, orFailed, resolve }));
  }

  async #read(): Promise<boolean> {
    if (this.#closed) return false;
    // The read may miss this tab's unwritten edits, so for those keys the version in memory wins.
    const ours = new Set(this.#unwritten.entries.keys());
    this.#editedSinceRead = ours;
    const stored = await this.#link
      .use(STORE_TIMEOUT_MS, (store) => store.readEntries())
      .catch(() => null);
    this.#editedSinceRead = null;
    this.#setFailing("read", !stored);
    if (!stored) return false;
    if (stored.length === 0 && this.#entries.size === 0) return true;
    for (const key of this.#entries.keys()) if (!ours.has(key)) this.#entries.delete(key);
    for (const entry of stored) {
      if (!ours.has(entry.key)) this.#entries.set(entry.key, entry);
      this.#lastOrder = Math.max(this.#lastOrder, entry.order);
    }
    // If two tabs each delete one of a capture's last two entries, neither deletes the capture.
    if (spentEntries(this.all()).length > 0) this.remove([]);
    this.#onChange();
    return true;
  }

  async #write(): Promise<void> {
    if (this.#writing || this.#closed) return;
    this.#writing = true;
    try {
      // Edits made in one go share a transaction.
      await null;
      if (this.#failing.write) await this.#commit(this.#deletedChunks());
      do {
        const edits = this.#edits;
        const { entries, audio } = this.#unwritten;
        await this.#commit({ entries: new Map(entries), audio: new Map(audio) });
        this.#writtenEdits = edits;
        this.#setFailing("write", false);
      } while (this.#writtenEdits < this.#edits && !this.#closed);
    } catch {
      this.#setFailing("write", true);
      this.#reopenLater();
    } finally {
      this.#writing = false;
    }
  }

  /**
   * The deletions of chunks that are not written yet. They are safe to write ahead of the other
   * edits, and give a full store the room for those.
   */
  #deletedChunks(): Batch {
    const { entries, audio } = this.#unwritten;
    const gone = [...audio.keys()].filter((key) => entries.get(key) === null);
    const deletions = new Map(gone.map((key) => [key, null]));
    return { entries: deletions, audio: deletions };
  }

  async #commit(batch: Batch): Promise<void> {
    const timeoutMs = STORE_TIMEOUT_MS + batch.audio.size * MS_PER_AUDIO_VALUE;
    await this.#link.use(timeoutMs, (store) => store.write(batch));
    forget(this.#unwritten.entries, batch.entries);
    forget(this.#unwritten.audio, batch.audio);
  }

  #reopenLater(): void {
    if (this.#closed) return;
    const delayMs = REOPEN_AFTER_MS + this.#unwritten.audio.size * MS_PER_AUDIO_VALUE;
    this.#cancelReopen = this.#platform.clock.after(delayMs, () => {
      this.#cancelReopen = null;
      void this.#write();
    });
  }

  #setFailing(operation: "read" | "write", failing: boolean): void {
    const changed = failing !== this.#failing[operation];
    this.#failing[operation] = failing;
    this.#waiters = this.#waiters.filter(({ edits, orFailed, resolve }) => {
      const done = edits <= this.#writtenEdits || (orFailed && this.#failing.write);
      if (done) resolve();
      return !done;
    });
    if (changed) this.#onChange();
  }
}

function spentEntries(entries: readonly Entry[]): Entry[] {
  const spent = spentCaptures(entries);
  const left = entries.filter((entry) => entry.kind === "capture" && !spent.includes(entry));
  const withAudio = new Set(left.map(({ meetingId }) => meetingId));
  return [
    ...spent,
    ...entries.filter((one) => one.kind === "keep" && !withAudio.has(one.meetingId)),
  ];
}

function spentCaptures(entries: readonly Entry[]): Entry[] {
  const named = new Set<string>();
  for (const entry of entries) {
    if (entry.kind !== "capture" && "captureId" in entry) named.add(entry.captureId);
  }
  return entries.filter((one) => one.kind === "capture" && one.closed && !named.has(one.captureId));
}

/** Drops from `unwritten` what has been written, unless it was edited again in the meantime. */
function forget<T>(unwritten: Map<string, T>, written: ReadonlyMap<string, T>): void {
  for (const [key, value] of written) if (unwritten.get(key) === value) unwritten.delete(key);
}
