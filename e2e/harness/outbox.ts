/** Reads a browser's outbox straight from IndexedDB, in the stored format of docs/recorder.md. */

import { toSamples } from "./sound.ts";

/** Any page of the app's origin. */
interface Page {
  evaluate(script: string): Promise<unknown>;
}

/** Gives what `request`, an expression in `store`, finds in each of those stores of each user. */
const askStores = (names: string[], request: string): string => `(async () => {
  const done = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const results = [];
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    const names = ${JSON.stringify(names)};
    const transaction = database.transaction(names);
    const stores = names.map((name) => transaction.objectStore(name));
    results.push(...(await Promise.all(stores.map((store) => done(${request})))));
    database.close();
  }
  return results.flat();
})()`;

/** Entries and pieces of audio together. */
export async function countOutbox(page: Page): Promise<number> {
  const counts = await page.evaluate(askStores(["entries", "audio"], "store.count()"));
  return (counts as number[]).reduce((sum, count) => sum + count, 0);
}

export async function readEntries(page: Page): Promise<unknown[]> {
  return (await page.evaluate(askStores(["entries"], "store.getAll()"))) as unknown[];
}

export async function readOutbox(page: Page): Promise<Int16Array[]> {
  const script = `${askStores(["audio"], "store.getAll()")}.then((all) => all.map((pcm) => pcm.toBase64()))`;
  const pieces = (await page.evaluate(script)) as string[];
  return pieces.map((pcm) => toSamples(Buffer.from(pcm, "base64")));
}
