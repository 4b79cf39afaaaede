import "fake-indexeddb/auto";
import { randomUUID } from "node:crypto";
import { openDB } from "idb";
import { describe, expect, test } from "vitest";
import { openIndexedDbStore } from "../src/browser/indexeddb-store.ts";
import { type Entry, MemoryStore } from "../src/engine/index.ts";

const entry = (key: string, title = ""): Entry => {
  return { kind: "create", key, meetingId: "m", order: 1, title, backlog: false };
};
const batch = (entries = {}, audio = {}) => ({
  entries: new Map(Object.entries<Entry | null>(entries)),
  audio: new Map(Object.entries<Uint8Array<ArrayBuffer> | null>(audio)),
});

describe.each([
  ["memory", async () => new MemoryStore()],
  ["IndexedDB", () => openIndexedDbStore(randomUUID())],
])("the %s store", (_, open) => {
  test("starts empty", async () => {
    const store = await open();
    expect(await store.readEntries()).toEqual([]);
    expect(await store.readAudio("a")).toBeUndefined();
  });

  test("puts, replaces and deletes, with entries and audio apart", async () => {
    const store = await open();
    const pcm = new Uint8Array([1, 2]);
    await store.write(batch({ b: entry("b"), a: entry("a"), c: entry("c") }, { a: pcm, c: pcm }));
    await store.write(batch({ b: entry("b", "회의"), c: null, never: null }, { a: null }));
    expect(await store.readEntries()).toEqual([entry("a"), entry("b", "회의")]);
    expect(await store.readAudio("a")).toBeUndefined();
    expect(await store.readAudio("c")).toEqual(pcm);
  });

  test("applies writes in the order in which they began", async () => {
    const store = await open();
    const writes = ["first", "last"].map((title) => store.write(batch({ a: entry("a", title) })));
    expect(await store.readEntries()).toEqual([entry("a", "last")]);
    await Promise.all(writes);
  });
});

test("a write that fails half-way leaves nothing", async () => {
  const store = await openIndexedDbStore(randomUUID());
  await expect(store.write(batch({ a: entry("a") }, { a: () => {} }))).rejects.toThrow();
  expect(await store.readEntries()).toEqual([]);
});

test("one user's outbox is not another's", async () => {
  await (await openIndexedDbStore("one")).write(batch({ a: entry("a") }));
  expect(await (await openIndexedDbStore("other")).readEntries()).toEqual([]);
  expect(await (await openIndexedDbStore("one")).readEntries()).toHaveLength(1);
});

test("a page makes way for a newer format, and does not touch it", async () => {
  const store = await openIndexedDbStore("upgraded");
  await openDB("ieum-outbox-upgraded", 1000);
  await expect(store.write(batch({ a: entry("a") }))).rejects.toThrow();
  await expect(openIndexedDbStore("upgraded")).rejects.toMatchObject({ name: "VersionError" });
});
