import { setTimeout } from "node:timers/promises";
import { expect, inRoom, lengthMs, offline, silence, speech } from "../harness/index.ts";
import { App } from "./app.ts";
import { AWAKE, test } from "./fixtures.ts";

test.use({ settings: { workers: "on", model: "base" } });

test("speech is kept through a closed window and a kill, and is transcribed", async ({
  server,
  room,
  computer,
  network,
  app,
}) => {
  async function say(text: string): Promise<void> {
    const sound = inRoom(silence(500), speech(text), silence(2500));
    room.play(sound);
    await setTimeout(lengthMs(sound));
  }

  await server.modelReady();
  await app.press("Start recording");
  await expect.poll(computer.inhibited).toEqual(AWAKE);
  await say("Good morning everyone. Today we are talking about the budget.");
  await expect.poll(app.text).toMatch(/budget/i);

  await computer.closeWindow("Ieum");
  await expect.poll(computer.windows).toEqual([]);
  network.fail(offline);
  await say("The customer is very happy with the new website.");
  expect(await computer.inhibited()).toEqual(AWAKE);
  await app.kill();
  await expect.poll(computer.inhibited).toEqual([]);
  expect(JSON.stringify(await server.timeline())).not.toMatch(/customer/i);

  // A shorter gap is not worth a row.
  await setTimeout(3000);
  network.heal();
  const again = await App.start(computer);
  await again.follow("Interrupted");
  await again.press("Resume");
  await expect.poll(computer.inhibited).toEqual(AWAKE);
  await say("We decided to release the product on Friday.");
  await again.press("End");
  await again.press("End meeting");
  await expect.poll(computer.inhibited).toEqual([]);
  await expect
    .poll(again.text)
    .toMatch(/Audio deleted.*budget.*customer.*Interrupted for.*Friday/is);
});
