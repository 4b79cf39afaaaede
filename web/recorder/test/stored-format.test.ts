import "fake-indexeddb/auto";
import { openDB } from "idb";
import { expect, test } from "vitest";
import { openIndexedDbStore } from "../src/browser/indexeddb-store.ts";
import { Browser } from "./support/browser.ts";
import { counting } from "./support/microphone.ts";

// As version 1 wrote it. Browsers out there hold this: never edit it, add the next version.
const written = { steadyMs: 1_799_999_995_000, wallMs: 1_799_999_995_000 };
const capture = { meetingId: "m", captureId: "c", order: 2 };
const opened = { ...capture, recordingId: "r", startedAt: 1_799_999_990_000 };
const VERSION_1 = [
  { kind: "create", key: "create/m", meetingId: "m", order: 1, title: "회의", backlog: false },
  { kind: "open", key: "open/c", ...opened, device: "Laptop", backlog: false },
  { kind: "chunk", key: "chunk/c/0", ...capture, seq: 0, start: 0, samples: 100, sha256: "ab" },
  {
    kind: "capture",
    key: "capture/c",
    ...opened,
    title: "회의",
    offsetMs: 0,
    chunks: 1,
    end: 36_000,
    loose: { start: 32_000, frames: 1, gap: "microphone" },
    closed: false,
    written,
  },
  { kind: "close", key: "close/b", ...capture, captureId: "b", reason: "left", end: 9, chunks: 1 },
  { kind: "end", key: "end/m", meetingId: "m", order: 3, written },
];
const AUDIO = { "chunk/c/0": counting(100), "frame/c/0": counting(4000, 100) };

test("an outbox left by version 1 is recovered and sent", async () => {
  const database = await openDB("ieum-outbox-user", 1, {
    upgrade(created) {
      created.createObjectStore("entries");
      created.createObjectStore("audio");
    },
  });
  for (const entry of VERSION_1) await database.put("entries", entry, entry.key);
  for (const [key, { buffer }] of Object.entries(AUDIO)) {
    await database.put("audio", new Uint8Array(buffer), key);
  }
  database.close();

  const browser = new Browser();
  const store = await openIndexedDbStore("user");
  for (const entry of await store.readEntries()) browser.store.entries.set(entry.key, entry);
  for (const key of Object.keys(AUDIO)) browser.store.audio.set(key, await store.readAudio(key));
  await browser.load();

  expect(browser.wire.accepted.map(({ fields }) => fields)).toMatchObject([
    { title: "회의", backlog: false },
    { reason: "left", end: 9, chunks: 1 },
    { device: "Laptop", started_ms_ago: 10_000, backlog: true },
    { reason: "interrupted", end: 36_000, chunks: 2 },
    { seq: 0, start: 0, sha256: "ab" },
    { seq: 1, start: 32_000, gap: "microphone" },
    { ended_ms_ago: 5000 },
  ]);
  expect(browser.wire.of("end")[0].fields).toEqual({ ended_ms_ago: 5000 });
  browser.expectAllSent(4100);
});

// Version 2 added notes.
const note = { kind: "note", meetingId: "m", title: "회의", atMs: 7000, written };
const VERSION_2 = [
  { ...note, key: "note/a", noteId: "a", order: 1, text: "예산 확인" },
  { ...note, key: "note/b", noteId: "b", order: 2, text: "", aside: "not_found" },
];

test("the notes left by version 2 are sent, or stay aside", async () => {
  const database = await openDB("ieum-outbox-noter", 2, {
    upgrade(created) {
      created.createObjectStore("entries");
      created.createObjectStore("audio");
    },
  });
  for (const entry of VERSION_2) await database.put("entries", entry, entry.key);
  database.close();

  const browser = new Browser();
  const store = await openIndexedDbStore("noter");
  for (const entry of await store.readEntries()) browser.store.entries.set(entry.key, entry);
  const page = await browser.load();

  expect(browser.wire.accepted.map(({ fields }) => fields)).toEqual([
    { id: "a", text: "예산 확인", noted_ms_ago: 5000 },
  ]);
  expect(page.state.notes).toMatchObject([{ id: "b", atMs: 7000, problem: "not_found" }]);
});
