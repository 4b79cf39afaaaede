import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Entry } from "../engine/entries.ts";
import type { Pcm, Store } from "../engine/platform.ts";
import { olderPageRecords } from "./older-pages.ts";

/** Goes up, with a step in `upgrade`, whenever an older page could misread what is stored. */
const VERSION = 3;

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  audio: { key: string; value: Pcm };
}

/** Each user has a database of their own. */
export async function openIndexedDbStore(userId: string): Promise<Store> {
  const database = await openCurrent(userId);
  return {
    readEntries: () => database.getAll("entries"),
    readAudio: (key) => database.get("audio", key),
    close: () => database.close(),
    async write(batch) {
      const transaction = database.transaction(["entries", "audio"], "readwrite", {
        durability: "strict",
      });
      const requests: Promise<unknown>[] = [transaction.done];
      try {
        for (const name of ["entries", "audio"] as const) {
          const store = transaction.objectStore(name);
          for (const [key, value] of batch[name]) {
            requests.push(value === null ? store.delete(key) : store.put(value, key));
          }
        }
        // Without this it commits only after a further round trip through this thread.
        transaction.commit();
      } catch (error) {
        // A request that throws leaves the earlier ones standing, and they would commit.
        void Promise.allSettled(requests);
        transaction.abort();
        throw error;
      }
      await Promise.all(requests);
    },
  };
}

/** An upgrade shuts older pages out for good, so it waits until none of them is recording. */
async function openCurrent(userId: string): Promise<IDBPDatabase<Schema>> {
  let isNew = false;
  async function open(version?: number): Promise<IDBPDatabase<Schema>> {
    const database = await openDB<Schema>(`ieum-outbox-${userId}`, version, {
      upgrade(upgrading, oldVersion) {
        if (oldVersion < 1) {
          isNew = true;
          upgrading.createObjectStore("entries");
          upgrading.createObjectStore("audio");
        }
        // Version 2 added notes. Version 3 added private meetings and Ends that keep the audio, which
        // an older page would send without that. What earlier versions wrote stands as it is.
      },
      // A newer page wants to upgrade. This one goes on in memory rather than hold it up.
      blocking: () => database.close(),
    });
    return database;
  }

  const found = await open();
  if (found.version === VERSION) return found;
  found.close();
  if (!isNew && found.version < VERSION && (await olderPageRecords(userId, VERSION))) {
    throw new Error("An older page is recording into the outbox");
  }
  return open(VERSION);
}
