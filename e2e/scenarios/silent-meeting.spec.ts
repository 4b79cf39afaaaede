import { expect, silence, test } from "../harness/index.ts";

test.use({ settings: { workers: "on", model: "tiny", "silent-input": "2s" } });

test("a silent meeting raises an alert, and ends with nothing heard", async ({
  server,
  laptop,
}) => {
  test.slow();
  await server.modelReady();
  laptop.play(silence(1000));
  const tab = await laptop.open();
  await tab.start();
  await expect(tab.alert("No sound from the microphone")).toContainText("Recording continues");
  await expect.poll(() => server.audioFiles().length).toBeGreaterThan(2);
  await tab.end();

  await expect(tab.region("Minutes")).toContainText("Nothing was heard");
  await expect(tab.transcript).toContainText("No speech was found");
  const { totals } = await server.timeline();
  expect(totals.silence_ms).toBeGreaterThanOrEqual(3000);
  expect(totals).toMatchObject({ speech_ms: 0, untranscribed_ms: 0 });
  await expect.poll(() => server.audioFiles()).toEqual([]);
});
