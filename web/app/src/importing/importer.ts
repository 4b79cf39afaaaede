/** One user's uploads. They go on while the user moves between pages. */

import { v7 as newId } from "uuid";
import { ApiError, hasCode } from "../api/client.ts";
import { deleteMeeting, refreshMeeting } from "../meeting/api.ts";
import { load, save } from "../offline/storage.ts";
import { createSignal } from "../ui/signal.ts";
import {
  announceFile,
  completeImport,
  createForImport,
  MAX_FILE_BYTES,
  type NewImport,
  sendPart,
} from "./api.ts";
import { isTranscript, MAX_TRANSCRIPT_BYTES } from "./transcript-file.ts";
import { fingerprint, isTemporary, upload } from "./upload.ts";

export interface Upload {
  /** From 0 to 1. */
  readonly share: number;
  readonly held: ApiError | null;
  /** It has given up. Choosing the file again goes on from here. */
  readonly error: Error | null;
}

export class Importer {
  /** By meeting. */
  readonly uploads = createSignal<Readonly<Record<string, Upload>>>({});
  /** Files that were chosen or dropped, and wait for a title and a language. */
  readonly chosen = createSignal<readonly File[]>([]);

  readonly #userId: string;
  readonly #running = new Map<string, AbortController>();

  constructor(userId: string) {
    this.#userId = userId;
  }

  choose(files: Iterable<File>): void {
    this.chosen.set([...this.chosen.get(), ...files]);
  }

  dismiss(file: File): void {
    this.chosen.set(this.chosen.get().filter((other) => other !== file));
  }

  /** Goes on with this file's unfinished import and gives its meeting's id, or null if none. */
  async resumeKnown(file: File): Promise<string | null> {
    if (file.size === 0) throw new ApiError("empty_file");
    if (file.size > MAX_FILE_BYTES) throw new ApiError("file_too_large");
    if (file.size > MAX_TRANSCRIPT_BYTES && (await isTranscript(file))) {
      throw new ApiError("transcript_too_large");
    }
    const id = this.#meetingOf(await fingerprint(file));
    if (!id) return null;
    try {
      await this.resume(id, file);
      return id;
    } catch (error) {
      if (!hasCode(error, "not_found") && !hasCode(error, "import_conflict")) throw error;
      this.#remember(id, undefined);
      return null;
    }
  }

  /** Resolves with the new meeting's id once the upload is under way. */
  async start(file: File, meeting: NewImport): Promise<string> {
    const print = await fingerprint(file);
    // Noted first, so that trying again after a lost answer makes no second meeting.
    const id = this.#meetingOf(print) ?? newId();
    this.#remember(id, print);
    await createForImport(this.#userId, id, meeting);
    await this.resume(id, file).catch(async (error) => {
      if (isTemporary(error)) throw error;
      this.#remember(id, undefined);
      await deleteMeeting(this.#userId, id).catch(() => {});
      throw error;
    });
    return id;
  }

  /** Resolves once the server has agreed that this is the meeting's file. */
  async resume(id: string, file: File): Promise<void> {
    const print = await fingerprint(file);
    // The server knows only the name and the size, and two files' parts must not be mixed.
    if ((this.#unfinished[id] ?? print) !== print) throw new ApiError("import_conflict");
    await announceFile(this.#userId, id, file);
    this.#remember(id, print);
    refreshMeeting(id);
    if (!this.#running.has(id)) void this.#run(id, file);
  }

  /** For a meeting that was deleted. */
  forget(id: string): void {
    this.#running.get(id)?.abort();
    this.#remember(id, undefined);
    const { [id]: _, ...others } = this.uploads.get();
    this.uploads.set(others);
  }

  close(): void {
    for (const controller of this.#running.values()) controller.abort();
  }

  async #run(id: string, file: File): Promise<void> {
    const userId = this.#userId;
    const controller = new AbortController();
    const { signal } = controller;
    let state: Upload = { share: 0, held: null, error: null };
    const show = (change: Partial<Upload>): void => {
      state = { ...state, ...change };
      if (!signal.aborted) this.uploads.set({ ...this.uploads.get(), [id]: state });
    };
    this.#running.set(id, controller);
    addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    show({});
    try {
      await upload(
        file,
        {
          announce: () => announceFile(userId, id, file),
          send: (part, until) => sendPart(userId, id, part, until),
          complete: () => completeImport(userId, id),
        },
        { progress: (bytes) => show({ share: bytes / file.size }), held: (held) => show({ held }) },
        signal,
      );
      this.forget(id);
    } catch (error) {
      show({ held: null, error: error as Error });
    } finally {
      controller.abort();
      this.#running.delete(id);
    }
  }

  /** Files' fingerprints, by meeting. */
  get #unfinished(): Record<string, string> {
    return load("imports")?.[this.#userId] ?? {};
  }

  #meetingOf(print: string): string | undefined {
    return Object.entries(this.#unfinished).find(([, known]) => known === print)?.[0];
  }

  #remember(id: string, print: string | undefined): void {
    const { [id]: _, ...others } = this.#unfinished;
    const mine = print ? { ...others, [id]: print } : others;
    save("imports", { ...load("imports"), [this.#userId]: mine });
  }
}
