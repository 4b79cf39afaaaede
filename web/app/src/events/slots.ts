/**
 * Over HTTP/1.1 all of a browser's tabs share six connections to the server, and a stream holds one
 * for as long as it is open. Two streams leave four for the recorder's uploads and everything else.
 */
const SLOTS = ["ieum-stream:1", "ieum-stream:2"];

/**
 * Runs `stream` while holding one of the slots, or not at all if other tabs hold them all. Without
 * Web Locks, as over plain HTTP from another machine, tabs cannot count their streams and open none.
 */
export async function withStreamSlot(stream: () => Promise<void>): Promise<void> {
  if (!navigator.locks) return;
  for (const slot of SLOTS) {
    const wasFree = await navigator.locks.request(slot, { ifAvailable: true }, async (lock) => {
      if (lock) await stream();
      return lock !== null;
    });
    if (wasFree) return;
  }
}
