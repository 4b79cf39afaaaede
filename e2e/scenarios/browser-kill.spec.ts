import { setTimeout } from "node:timers/promises";
import { audit, expect, test } from "../harness/index.ts";

const CHUNK_MS = 5000;

test.use({ fullBrowser: true, settings: { "chunk-length": `${CHUNK_MS}ms` } });

test("a killed browser loses only its last moment", async ({ server, laptop }, info) => {
  const before = await laptop.open();
  await before.start();
  await expect.poll(() => before.safeSeconds()).toBeGreaterThan(0);
  // Repeated trials step through every part of a chunk and of a frame.
  await setTimeout((2000 + info.repeatEachIndex * 1263) % CHUNK_MS);
  await laptop.crash(before);

  const after = await laptop.open();
  await expect(after.link("Weekly planning")).toContainText("Interrupted");
  await after.link("Weekly planning").click();
  await expect(after.controls).toContainText("Recording was cut off");
  await after.resume();
  await after.hear(1000);
  await after.pause();

  await audit("Browser kill", server, [laptop], { pageDied: true });
});
