import { audit, expect, test } from "../harness/index.ts";

/** What a phone does to the track when it is locked, or a call comes in. */
const MUTABLE = `
  globalThis.opened = 0;
  navigator.mediaDevices.getUserMedia = async function (constraints) {
    const stream = await MediaDevices.prototype.getUserMedia.call(this, constraints);
    const [track] = stream.getAudioTracks();
    opened += 1;
    globalThis.mute = (muted) => {
      track.enabled = !muted;
      Object.defineProperty(track, "muted", { value: muted, configurable: true });
      track.dispatchEvent(new Event(muted ? "mute" : "unmute"));
    };
    return stream;
  };`;

test("a microphone that the system mutes raises an alert, and is not swapped", async ({
  server,
  laptop,
}) => {
  await laptop.context.addInitScript(MUTABLE);
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(1500);

  await tab.page.evaluate("mute(true)");
  await expect(tab.alert("The microphone is muted")).toContainText("Earlier audio is safe");
  await expect(tab.page).toHaveTitle(/muted/);
  await expect.poll(() => tab.safeSeconds()).toBeGreaterThanOrEqual(3);
  await tab.page.evaluate("mute(false)");

  await tab.hear(1000);
  await tab.expectCalm();
  expect(await tab.page.evaluate("opened")).toBe(1);
  await tab.pause();
  await audit("Muted microphone", server, [laptop]);
});
