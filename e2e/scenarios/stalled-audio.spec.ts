import { audit, expect, test } from "../harness/index.ts";

/** As when a call takes the sound away: the context stops, and cannot be resumed. */
const INTERRUPTIBLE = `
  AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      if (this.sampleRate !== 16000) return;
      globalThis.interrupt = () => {
        this.resume = async () => {};
        return this.suspend();
      };
    }
  };`;

test("an audio graph that stops is built again, and the gap is marked", async ({
  server,
  laptop,
}) => {
  await laptop.context.addInitScript(INTERRUPTIBLE);
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(1500);

  await tab.page.evaluate("interrupt()");
  await expect(tab.transcript).toContainText(/Not recorded for .*: no microphone/);
  await tab.hear(1000);
  await tab.expectCalm();
  await tab.pause();
  await audit("Audio graph stops", server, [laptop]);
  expect((await server.meeting()).captures).toHaveLength(1);
  expect((await server.timeline()).totals.unrecorded_ms).toBeGreaterThan(2000);
});
