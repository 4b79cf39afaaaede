/** Reads a browser's outbox straight from IndexedDB, in the stored format of docs/recorder.md. */

import { toSamples } from "./sound.ts";

export interface Outbox {
  readonly entries: number;
  readonly audio: Int16Array[];
}

/** Runs in any page of the app's origin. */
const READ = `(async () => {
  const done = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const outbox = { entries: 0, audio: [] };
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    const transaction = database.transaction(["entries", "audio"]);
    const [entries, audio] = await Promise.all([
      done(transaction.objectStore("entries").count()),
      done(transaction.objectStore("audio").getAll()),
    ]);
    database.close();
    outbox.entries += entries;
    outbox.audio.push(...audio.map((pcm) => pcm.toBase64()));
  }
  return outbox;
})()`;

export async function readOutbox(page: {
  evaluate(script: string): Promise<unknown>;
}): Promise<Outbox> {
  const { entries, audio } = (await page.evaluate(READ)) as { entries: number; audio: string[] };
  return { entries, audio: audio.map((pcm) => toSamples(Buffer.from(pcm, "base64"))) };
}
