import { expect } from "../harness/index.ts";
import { AWAKE, test } from "./fixtures.ts";

test("the computer stays awake exactly while recording", async ({
  server,
  room,
  computer,
  app,
  phone,
}) => {
  async function record(button: string): Promise<void> {
    await app.press(button);
    await expect.poll(computer.inhibited).toEqual(AWAKE);
    await expect.poll(computer.trayMenu).toContain("Recording a meeting");
  }
  async function expectReleased(): Promise<void> {
    await expect.poll(computer.inhibited).toEqual([]);
    await expect.poll(computer.trayMenu).toContain("Not recording");
  }

  room.fillWithNoise();
  await expectReleased();
  await record("Start recording");
  await app.press("Pause");
  await expectReleased();

  await record("Resume");
  await app.evaluate("location.reload()");
  await expectReleased();

  await record("Resume");
  const tab = await phone.open(`/meetings/${(await server.meeting()).id}`);
  await computer.closeWindow("Ieum");
  await tab.takeOver();
  await expectReleased();
  await expect.poll(computer.windows).toEqual(["Ieum"]);
  await tab.pause();

  await record("Resume");
  const pages = await computer.run(
    "pgrep",
    "-P",
    `${await computer.appProcess()}`,
    "WebKitWebProc",
  );
  for (const id of pages.trim().split("\n")) process.kill(Number(id), "SIGKILL");
  await expectReleased();
});

test("the page says so if the computer may sleep", async ({ room, computer, app }) => {
  room.fillWithNoise();
  await computer.stopLogind();
  await app.press("Start recording");
  await expect.poll(app.text).toContain("This computer may go to sleep");
  await app.press("Pause");
  await expect.poll(app.text).not.toContain("This computer may go to sleep");
});
