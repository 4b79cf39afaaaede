import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { v4 as uuid } from "uuid";
import type { AudioSource, Clock, Lock, Locks, Network, Platform } from "../engine/platform.ts";
import { openIndexedDbStore } from "./indexeddb-store.ts";

/**
 * The browser's clock, locks, store and network. None needs a secure context, because a meeting can
 * also be ended from a page that came over plain HTTP.
 */
export function browserPlatform(userId: string, source: AudioSource): Platform {
  return {
    clock,
    locks,
    network,
    source,
    openStore: () => openIndexedDbStore(userId),
    // Unlike Web Crypto's it is synchronous, so sealing a chunk is one step that nothing can split.
    sha256: (bytes) => bytesToHex(sha256(bytes)),
    newId: () => uuid(),
    random: Math.random,
  };
}

const clock: Clock = {
  wallMs: () => Date.now(),
  monotonicMs: () => performance.now(),
  after(delayMs, callback) {
    const timer = setTimeout(callback, delayMs);
    return () => clearTimeout(timer);
  },
};

const network: Network = async ({ url, ...request }, signal) => {
  // Ieum never redirects, and a portal that does should not be handed the audio.
  const response = await fetch(url, { ...request, signal, redirect: "manual", cache: "no-store" });
  return { status: response.status, body: await response.text() };
};

const NO_LOCK: Lock = { release: async () => {} };

const locks: Locks = {
  tryAcquire: (name, onStolen) => request(name, { ifAvailable: true }, onStolen),
  steal: async (name, onStolen) => (await request(name, { steal: true }, onStolen)) ?? NO_LOCK,
};

/**
 * Takes a Web Lock. A page that the browser denies locks goes on as if it held one: it is denied
 * IndexedDB too, and so shares nothing with other tabs.
 */
function request(name: string, options: LockOptions, onStolen?: () => void): Promise<Lock | null> {
  if (!navigator.locks) return Promise.resolve(NO_LOCK);
  return new Promise((resolve) => {
    let held = false;
    const over: Promise<void> = navigator.locks
      .request(name, options, (lock) => {
        if (!lock) return resolve(null);
        held = true;
        return new Promise<void>((letGo) => {
          resolve({
            release() {
              held = false;
              letGo();
              return over;
            },
          });
        });
      })
      .then(
        () => {},
        () => (held ? onStolen?.() : resolve(NO_LOCK)),
      );
  });
}
