import { audit, concat, expect, test, toneShares } from "../harness/index.ts";

const CALL_HZ = 1000;

test("a call's sound is mixed in, and the microphone outlasts it", async ({
  server,
  newDevice,
}) => {
  const laptop = await newDevice({
    flags: ["--window-size=1280,800", "--auto-select-tab-capture-source-by-title=The call"],
  });
  const call = await laptop.context.newPage();
  await call.evaluate((frequency) => {
    document.title = "The call";
    const context = new AudioContext();
    const tone = new OscillatorNode(context, { frequency });
    tone.connect(new GainNode(context, { gain: 0.3 })).connect(context.destination);
    tone.start();
  }, CALL_HZ);

  const tab = await laptop.open();
  await tab.start();
  await tab.hear(1000);
  await tab.button("Add a call’s sound").click();
  await expect(tab.button("Stop sharing sound")).toBeVisible();
  await tab.hear(3000);
  await call.close();
  await expect(tab.alert("Sound sharing stopped")).toContainText("microphone is still recording");
  await tab.hear(1500);
  await tab.pause();
  await audit("Shared sound stops", server, [laptop]);

  // A letter for each tenth of a second: the microphone alone, or the call on top of it.
  const track = concat(...(await server.tracks()));
  const letters = toneShares(track, CALL_HZ).map((share) => {
    if (share === 0 || share > 0.999) return "";
    return share > 0.1 ? "c" : "m";
  });
  expect(letters.join("")).toMatch(/^m{5,}.*c{10,}.*m{10,}$/);
});
