import { concat, expect, test, tone, toneShares } from "../harness/index.ts";

const PITCH_HZ = 1000;
const TONE = tone(PITCH_HZ, 60_000);

test("a headset that goes from 48 to 24 kHz keeps pitch and time", async ({
  server,
  room,
  newDevice,
}) => {
  await room.useMicrophone(48_000);
  room.play(TONE);
  const laptop = await newDevice({ room });
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(2000);
  await room.useMicrophone(24_000);
  room.play(TONE);
  await tab.hear(6000);
  const realMs = Date.now() - tab.witness.firstHeardAt;
  await tab.pause();
  await laptop.settle();

  // At half or double the rate, the pitch would be an octave off, and the track over a third short.
  const track = concat(...(await server.tracks()));
  const shares = toneShares(track, PITCH_HZ);
  expect(shares.slice(-40).filter((share) => share > 0.5).length).toBeGreaterThan(20);
  for (const octave of [PITCH_HZ / 2, PITCH_HZ * 2]) {
    expect(Math.max(...toneShares(track, octave))).toBeLessThan(0.1);
  }
  expect((await server.meeting()).duration_ms).toBeGreaterThan(realMs * 0.75);
});
