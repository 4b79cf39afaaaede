// Plays two minutes of noise into a PulseAudio microphone, while eight busy loops share two cores
// with the browser. It prints how much of the noise is missing on the server, and how much time the
// transcript marks. Linux only.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { concat, expect, noise, SAMPLES_PER_MS, test } from "@ieum/e2e";

const LOAD_MS = 120_000;
const LOOPS = 8;

test.use({ settings: { "chunk-length": "5s", "capture-lease": "30s", "poll-every": "1500ms" } });

test("a recording beside busy loops", async ({ server, folder, room, newDevice }) => {
  const go = join(folder, "go");
  await room.useMicrophone(48_000);
  const laptop = await newDevice({ room, witnessed: false, launcher: besideLoops(go) });
  const tab = await laptop.open();
  await tab.start();
  await setTimeout(3000);

  writeFileSync(go, "");
  room.play(noise("starved", LOAD_MS));
  await setTimeout(LOAD_MS + 8000);
  await tab.pause();
  await laptop.settle();

  const lostMs = Math.max(0, LOAD_MS - soundingMs(concat(...(await server.tracks()))));
  const markedMs = (await server.timeline()).totals.unrecorded_ms;
  console.log(`Of ${LOAD_MS} ms, ${lostMs} ms were lost. ${markedMs} ms are marked.`);
  expect(lostMs - markedMs, "lost and not marked").toBeLessThanOrEqual(500);
});

/**
 * Linux shares the cores out by session, and root's audio threads outrank any loop. So the loops run
 * in the browser's own session, and the browser may not raise its priority.
 */
function besideLoops(goFile: string): string[] {
  const busy = `timeout --foreground ${LOAD_MS / 1000} sh -c 'while :; do :; done'`;
  const loop = `(until [ -e "$0" ]; do sleep 0.2; done; ${busy}) &`;
  const asUser = process.getuid?.() === 0 ? ["setpriv", "--bounding-set", "-sys_nice"] : [];
  const script = `${loop.repeat(LOOPS)} exec "$@"`;
  return ["taskset", "--cpu-list", "0,1", "sh", "-c", script, goFile, ...asUser];
}

/** The room is silent but for the noise. */
function soundingMs(track: Int16Array): number {
  let count = 0;
  for (let at = 0; at < track.length; at += SAMPLES_PER_MS) {
    if (track.subarray(at, at + SAMPLES_PER_MS).some((sample) => Math.abs(sample) > 200))
      count += 1;
  }
  return count;
}
