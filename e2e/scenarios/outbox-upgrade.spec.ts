import { createHash, randomUUID } from "node:crypto";
import { audit, expect, noise, test, toBytes } from "../harness/index.ts";
import { BLANK_PAGE } from "../harness/witness/witness.ts";
import { line } from "./support/finished-meeting.ts";
import { call } from "./support/team.ts";

const SOUND = noise("upgrade", 2500);
const NOTE = "예산 확인";

/**
 * What version 2 of the outbox held after a browser was killed in a meeting that began offline, with
 * new ids, dates and sound. Browsers out there hold this: never edit it, add the next version.
 */
function version2(workspaceId: string, startedAt: number) {
  const [meetingId, captureId, recordingId, noteId] = [1, 2, 3, 4].map(() => randomUUID());
  const title = "On the train";
  const stamp = (ms: number) => ({ steadyMs: startedAt + ms, wallMs: startedAt + ms });
  const pcm = (start: number, samples: number) => toBytes(SOUND.subarray(start, start + samples));
  const common = { meetingId, captureId, order: startedAt + 69 };
  const opened = { ...common, recordingId, startedAt };
  const chunks = [0, 1].map((seq) => {
    const sha256 = createHash("sha256")
      .update(pcm(seq * 16_000, 16_000))
      .digest("hex");
    const place = { seq, start: seq * 16_000, samples: 16_000 };
    return { kind: "chunk", key: `chunk/${captureId}/${seq}`, ...common, sha256, ...place };
  });
  const entries = [
    {
      kind: "create",
      key: `create/${meetingId}`,
      meetingId,
      order: startedAt + 65,
      title,
      language: "auto",
      workspaceId,
      backlog: false,
    },
    { kind: "open", key: `open/${captureId}`, ...opened, device: "Chrome (Linux)", backlog: false },
    {
      kind: "capture",
      key: `capture/${captureId}`,
      ...opened,
      title,
      offsetMs: 0,
      chunks: 2,
      end: 40_000,
      loose: { start: 32_000, frames: 2 },
      closed: false,
      written: stamp(2503),
    },
    ...chunks,
    {
      kind: "note",
      key: `note/${noteId}`,
      meetingId,
      order: startedAt + 1453,
      noteId,
      title,
      text: NOTE,
      atMs: 1438,
      written: stamp(1453),
    },
  ];
  const audio: [string, number[]][] = [
    [`chunk/${captureId}/0`, [...pcm(0, 16_000)]],
    [`chunk/${captureId}/1`, [...pcm(16_000, 16_000)]],
    [`frame/${captureId}/0`, [...pcm(32_000, 4000)]],
    [`frame/${captureId}/1`, [...pcm(36_000, 4000)]],
  ];
  return { entries, audio };
}

test("an outbox of version 2, with audio and a note, drains", async ({ server, laptop }) => {
  const { id, workspaces } = await call(laptop, "GET", "/me");
  const startedAt = Date.now() - 86_400_000;
  const tab = await laptop.open(BLANK_PAGE);
  await tab.page.evaluate(
    async ({ name, entries, audio }) => {
      const opening = indexedDB.open(name, 2);
      opening.onupgradeneeded = () => {
        const entryStore = opening.result.createObjectStore("entries");
        const audioStore = opening.result.createObjectStore("audio");
        for (const entry of entries) entryStore.put(entry, entry.key);
        for (const [key, bytes] of audio) audioStore.put(new Uint8Array(bytes), key);
      };
      await new Promise((opened) => opening.addEventListener("success", opened));
      opening.result.close();
    },
    { name: `ieum-outbox-${id}`, ...version2(workspaces[0].id, startedAt) },
  );

  await tab.page.goto(laptop.network.origin);
  await tab.link("On the train").click();
  await laptop.settle();
  expect(await server.tracks()).toEqual([SOUND]);
  await tab.page.reload();
  await expect(line(tab, NOTE).getByRole("button", { name: "Edit this note" })).toBeVisible();
  await expect(tab.status).toHaveText("Interrupted");
  expect(Math.abs((await server.meeting()).created_at - startedAt)).toBeLessThan(60_000);
});

test("the upgrade waits for an older page to stop recording", async ({ server, laptop }) => {
  const { id } = await call(laptop, "GET", "/me");
  const older = await laptop.open(BLANK_PAGE);
  // As such a page does: it holds two locks, and gives up its connection when it is asked to.
  await older.page.evaluate(`(async () => {
    const opening = indexedDB.open("ieum-outbox-${id}", 2);
    opening.onupgradeneeded = () => {
      for (const name of ["entries", "audio"]) opening.result.createObjectStore(name);
    };
    await new Promise((opened) => opening.addEventListener("success", opened));
    window.shutOut = false;
    opening.result.onversionchange = () => {
      window.shutOut = true;
      opening.result.close();
    };
    const hold = (name) => new Promise((held) => navigator.locks.request(name, () => new Promise(held)));
    window.stopMicrophone = await hold("ieum/${id}/microphone");
    window.storeTheRest = await hold("ieum/recording/older");
  })()`);

  const tab = await laptop.open();
  await tab.button("Start recording").click();
  await expect(tab.page.getByText(/another tab/i).first()).toBeVisible();
  expect(await older.page.evaluate("shutOut")).toBe(false);

  await older.page.evaluate("stopMicrophone()");
  await tab.page.reload();
  await tab.start();
  await expect(tab.alert("Protection is reduced")).toBeVisible();
  expect(await older.page.evaluate("shutOut")).toBe(false);

  // The new page's own recording is no reason to wait.
  await older.page.evaluate("storeTheRest()");
  await tab.expectCalm();
  expect(await older.page.evaluate("shutOut")).toBe(true);
  await tab.pause();
  await audit("Outbox upgraded late", server, [laptop]);
});
