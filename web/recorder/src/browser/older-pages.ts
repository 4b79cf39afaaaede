import { lockNames } from "../engine/context.ts";

let announced: Promise<void> | undefined;

/**
 * Whether a page that does not know `version` of the outbox is recording, or has yet to store the
 * last of a recording. Pages that do know it share a lock, so that none waits for itself or its like.
 */
export async function olderPageRecords(userId: string, version: number): Promise<boolean> {
  const locks = globalThis.navigator?.locks;
  if (!locks) return false;
  const knows = `ieum/outbox-version/${version}`;
  announced ??= new Promise((resolve) => {
    const holdForGood = (): Promise<never> => new Promise(() => resolve());
    locks.request(knows, { mode: "shared" }, holdForGood).catch(() => resolve());
  });
  await announced;
  const { held = [] } = await locks.query();
  const current = new Set(held.filter(({ name }) => name === knows).map((lock) => lock.clientId));
  const isForRecording = (name = ""): boolean =>
    name === lockNames.microphone(userId) || name.startsWith(lockNames.recording(""));
  return held.some(({ name, clientId }) => isForRecording(name) && !current.has(clientId));
}
