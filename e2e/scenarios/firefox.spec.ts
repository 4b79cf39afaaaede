import { audit, concat, expect, offline, tone, toneShares } from "../harness/index.ts";
import { testInOneFirefox } from "./support/firefox.ts";

const test = testInOneFirefox();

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

test("Firefox records, pauses and resumes", async ({ server, firefox }) => {
  for (const button of ["Start recording", "Resume"] as const) {
    await firefox.record(button);
    await firefox.hear(2000);
    await firefox.pause();
  }
  await expect.poll(firefox.text).toMatch(/Paused.*Waiting on this device\s+0:00/s);
  await audit("Firefox: pause and resume", server, [firefox]);
});

test("Firefox records through an outage", async ({ server, firefox }) => {
  await firefox.record("Start recording");
  await server.captureOpened();
  await firefox.hear(1000);

  firefox.network.fail(offline);
  await expect.poll(() => server.meeting()).toMatchObject({ state: "recording", lease: null });
  await expect.poll(firefox.text).toMatch(/not being saved.*Recording continues/s);
  firefox.network.heal();

  await expect.poll(firefox.text).not.toContain("not being saved");
  await firefox.pause();
  await audit("Firefox: offline past the lease", server, [firefox]);
  expect((await server.meeting()).captures).toHaveLength(1);
});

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

test.describe(() => {
  test.use({ settings: { "chunk-length": "5s", "capture-lease": "5m" } });

  test("in Firefox a reload interrupts the meeting, and it resumes", async ({
    server,
    firefox,
  }) => {
    await firefox.record("Start recording");
    await firefox.hear(3000);
    await firefox.reload();

    await expect.poll(firefox.text).toContain("Recording stopped");
    await firefox.record("Resume");
    await firefox.hear(1000);
    await firefox.pause();
    await audit("Firefox: reload", server, [firefox], { pageDied: true });
  });
});
