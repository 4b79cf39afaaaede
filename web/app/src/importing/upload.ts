/** Sends a file in parts, through any outage. */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { ApiError, hasCode } from "../api/client.ts";
import type { Part } from "./api.ts";

const AT_ONCE = 3;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 15_000;
const PART_TIMEOUT_MS = 30_000;
/** For a part that arrives damaged, and for a server that keeps missing parts. */
const MOST_REPEATS = 3;
const SAMPLE_BYTES = 256 * 1024;

export interface Destination {
  announce(): Promise<{ part_bytes: number; missing: number[] }>;
  send(part: Part, signal: AbortSignal): Promise<void>;
  complete(): Promise<void>;
}

export interface Watcher {
  /** How much of the file the server has. */
  progress(bytes: number): void;
  /** Why nothing goes up just now, or null once something does. */
  held(error: ApiError | null): void;
}

/** Rejects with a final refusal, `file_unreadable`, or the signal's reason. */
export async function upload(
  file: Blob,
  to: Destination,
  watcher: Watcher,
  cancelled: AbortSignal,
): Promise<void> {
  const over = new AbortController();
  const signal = AbortSignal.any([cancelled, over.signal]);

  async function persist<T>(request: (failures: number) => Promise<T>): Promise<T> {
    for (let failures = 0, damaged = 0; ; failures += 1) {
      signal.throwIfAborted();
      try {
        const result = await request(failures);
        watcher.held(null);
        return result;
      } catch (error) {
        signal.throwIfAborted();
        if (isTemporary(error)) watcher.held(error);
        else if (!hasCode(error, "checksum_mismatch") || ++damaged > MOST_REPEATS) throw error;
        await backOff(failures);
      }
    }
  }

  async function sendMissing(): Promise<void> {
    const { part_bytes: partBytes, missing } = await persist(to.announce);
    const slice = (index: number): Blob => file.slice(index * partBytes, (index + 1) * partBytes);
    let storedBytes = missing.reduce((sum, index) => sum - slice(index).size, file.size);
    watcher.progress(storedBytes);

    const queue = missing.values();
    async function work(): Promise<void> {
      for (const index of queue) {
        const bytes = await read(slice(index));
        const part = { index, bytes, sha256: bytesToHex(sha256(bytes)) };
        await persist((failures) => {
          // Longer each time, so that a part gets through even the slowest link.
          const timeout = AbortSignal.timeout(PART_TIMEOUT_MS * 2 ** Math.min(failures, 4));
          return to.send(part, AbortSignal.any([signal, timeout]));
        });
        storedBytes += bytes.length;
        watcher.progress(storedBytes);
      }
    }
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  }

  try {
    for (let round = 1; ; round += 1) {
      await sendMissing();
      try {
        return await persist(to.complete);
      } catch (error) {
        if (!hasCode(error, "parts_missing") || round === MOST_REPEATS) throw error;
      }
    }
  } finally {
    over.abort();
  }
}

/** Tells the same file from another of its name and size. Phones give it a new date each time. */
export async function fingerprint(file: File): Promise<string> {
  const middle = Math.floor(file.size / 2);
  const starts = [0, middle, Math.max(0, file.size - SAMPLE_BYTES)];
  const samples = starts.map((start) => file.slice(start, start + SAMPLE_BYTES));
  return bytesToHex(sha256(await read(new Blob([`${file.name}/${file.size}/`, ...samples]))));
}

export async function read(blob: Blob): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    // It was moved or changed since it was chosen, or is a folder.
    throw new ApiError("file_unreadable");
  }
}

/** Whether the same request may well succeed later. */
export function isTemporary(error: unknown): error is ApiError {
  if (!(error instanceof ApiError)) return false;
  return (
    error.code === "unreachable" || error.status >= 500 || [401, 408, 429].includes(error.status)
  );
}

function backOff(failures: number): Promise<void> {
  const ceilingMs = Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS);
  return new Promise((resolve) => setTimeout(resolve, (ceilingMs * (1 + Math.random())) / 2));
}
