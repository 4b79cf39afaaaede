import { concat, expect, test, tone, toneShares } from "../harness/index.ts";

const PITCH_HZ = 1000;
/** As Firefox before 148 does. */
const REFUSE_OTHER_RATES = `{
  const own = new AudioContext();
  void own.close();
  const { createMediaStreamSource } = AudioContext.prototype;
  AudioContext.prototype.createMediaStreamSource = function (stream) {
    if (this.sampleRate === own.sampleRate) return createMediaStreamSource.call(this, stream);
    throw new DOMException("Connecting AudioNodes of different sample rates", "NotSupportedError");
  };
}`;

test("a Firefox that refuses a 16 kHz context records at its own rate", async ({
  server,
  room,
  firefox,
}) => {
  await firefox.page.evaluate(REFUSE_OTHER_RATES);
  room.play(tone(PITCH_HZ, 120_000));
  await firefox.record("Start recording");
  await expect.poll(async () => (await server.meetings())[0]?.duration_ms).toBeGreaterThan(3000);
  await firefox.pause();
  await firefox.settle();

  const shares = toneShares(concat(...(await server.tracks())), PITCH_HZ);
  expect(shares.filter((share) => share > 0.5).length).toBeGreaterThan(15);
});
