import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, inRoom, lengthMs, SETTINGS, silence, speech, test } from "../harness/index.ts";

const TRANSCRIBING = { ...SETTINGS, workers: "on", model: "base" };

test("recording works with no model, and the text catches up", { tag: "@models" }, async ({
  server,
  laptop,
  folder,
}) => {
  test.slow();
  const hub = createServer((_, response) => response.writeHead(503).end()).unref();
  await once(hub.listen(0, "127.0.0.1"), "listening");
  const HF_ENDPOINT = `http://127.0.0.1:${(hub.address() as AddressInfo).port}`;
  await server.kill();
  await server.start(TRANSCRIBING, { HF_ENDPOINT, HOME: folder, XDG_CACHE_HOME: folder });

  const words = speech("Good morning everyone. Today we are talking about the budget.");
  laptop.play(inRoom(silence(1000), words, silence(60_000)));
  const tab = await laptop.open();
  await tab.start();
  await expect(tab.transcript).toContainText("Transcription is unavailable right now");
  await expect(tab.transcript).toContainText("the text catches up later");
  await expect.poll(() => tab.safeSeconds()).toBeGreaterThan(lengthMs(words) / 1000 + 2);
  await tab.end();
  await laptop.settle();
  expect(await server.meeting()).toMatchObject({ state: "processing", audio: "kept" });

  await server.kill();
  hub.close();
  await server.start(TRANSCRIBING);
  await server.modelReady();
  await expect(tab.region("Minutes")).toBeVisible({ timeout: 90_000 });
  await expect(tab.transcript).toContainText(/budget/i);
  await expect.poll(() => server.audioFiles()).toEqual([]);
});
