import { lockNames } from "../engine/context.ts";

let announced: Promise<void> | undefined;

/**
 * Whether a page of an older release, which cannot read this `version` of the outbox, is recording
 * or still storing a recording. Pages that can read it all hold one shared lock, which is how they
 * are told apart from the older ones.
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
