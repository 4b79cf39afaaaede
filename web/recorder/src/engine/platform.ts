/** All that the engine takes from outside. A browser, a desktop shell or a test supplies it. */

import type { InputState, MicrophoneFailure } from "../state.ts";
import type { Entry } from "./entries.ts";

export interface Platform {
  readonly clock: Clock;
  readonly locks: Locks;
  readonly network: Network;
  readonly source: AudioSource;
  /** Opens this user's store. It is called again after every failure. */
  openStore(): Promise<Store>;
  /** In lowercase hex. */
  sha256(bytes: Uint8Array): string;
  /** A new UUID. */
  newId(): string;
  /** From 0 up to 1. */
  random(): number;
}

export interface Clock {
  /** The device's date, which may be wrong and may jump. */
  wallMs(): number;
  /** Never jumps, but starts anew with each page and may stand still during sleep. */
  monotonicMs(): number;
  /** Calls back once, unless the returned function is called first. */
  after(delayMs: number, callback: () => void): () => void;
}

/** Shared by one browser's tabs. A tab that dies lets go of its locks. */
export interface Locks {
  /** Null if it is held. Never waits. */
  tryAcquire(name: string, onStolen?: () => void): Promise<Lock | null>;
  steal(name: string, onStolen?: () => void): Promise<Lock>;
}

export interface Lock {
  /** Does nothing if the lock was stolen or released already. */
  release(): Promise<void>;
}

/** Rejects on a network error. Once `signal` aborts, the engine no longer waits for it. */
export type Network = (request: HttpRequest, signal: AbortSignal) => Promise<HttpAnswer>;

export interface HttpRequest {
  readonly method: "PUT" | "POST";
  /** From the server's root, with the query; or a bucket's whole URL. */
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string | Pcm;
  /** Set for the bucket, which must not be sent the login. */
  readonly credentials?: "omit";
}

export interface HttpAnswer {
  readonly status: number;
  readonly body: string;
}

/** 16 kHz mono 16-bit little-endian samples. */
export type Pcm = Uint8Array<ArrayBuffer>;

/** Shared by one browser's tabs. Transactions take effect in the order in which they began. */
export interface Store {
  readEntries(): Promise<Entry[]>;
  readAudio(key: string): Promise<Pcm | undefined>;
  /** All or nothing, and on disk by the time it resolves. */
  write(batch: Batch): Promise<void>;
  close(): void;
}

/** Values by key. Null deletes. */
export interface Batch {
  readonly entries: ReadonlyMap<string, Entry | null>;
  readonly audio: ReadonlyMap<string, Pcm | null>;
}

export interface AudioSource {
  /** Starts to feed the sink, or says why it cannot. */
  start(sink: AudioSink): Promise<MicrophoneFailure | null>;
  /** Audio has stopped arriving: do whatever may get it going again. */
  restart(): void;
  /**
   * Resolves, promptly, once the last audio is delivered. It also cancels a pending `start`. With
   * `drain`, there is time to wait for sound that the device has heard and not yet handed over.
   */
  stop(options?: { drain: boolean }): Promise<void>;
}

export interface AudioSink {
  audio(block: AudioBlock): void;
  input(state: Exclude<InputState, "silent">): void;
  notice(notice: SourceNotice): void;
}

export interface AudioBlock {
  /** 16 kHz mono, of any length but 0. The engine may keep it. */
  readonly samples: Int16Array;
  /** The device's date at the last sample, read where the audio is made, not where it arrives. */
  readonly wallMs: number;
  /** The microphone gave only exact zeros, whatever else is mixed in. */
  readonly silent: boolean;
}

export type SourceNotice =
  | { readonly kind: "microphone_changed"; readonly label: string }
  | { readonly kind: "sharing_stopped" };
