import { answerWith, expect, Network, offline } from "../harness/index.ts";
import { App, DESKTOP } from "./app.ts";
import { AWAKE, test } from "./fixtures.ts";

test("an address is checked, and only that origin gets the commands", async ({
  server,
  computer,
  network,
}) => {
  const app = await App.start(computer);
  network.fail(offline);
  await app.connect(network.origin);
  await expect.poll(app.text).toContain("No answer");
  network.fail(answerWith(200, "text/html", "<h1>Welcome</h1>"));
  await app.connect(network.origin);
  await expect.poll(app.text).toContain("it isn’t Ieum");
  network.heal();
  await app.connect(network.origin);
  await expect.poll(app.text).toContain("Log in");

  const allowed = (command: string): Promise<boolean> =>
    app.evaluate(`__TAURI__.core.invoke(${command}).then(() => true, () => false)`);
  const SET_RECORDING = `"set_recording", { recording: false }`;
  expect(await allowed(SET_RECORDING)).toBe(true);
  expect(await allowed(`"connect", { address: "${server.url}" }`)).toBe(false);

  const provider = await Network.to(server);
  provider.fail(answerWith(200, "text/html", "<h1>A provider</h1>"));
  await app.goTo(`${provider.origin}/?redirect_uri=${network.origin}/`);
  await expect.poll(app.text).toContain("A provider");
  expect(await allowed(SET_RECORDING)).toBe(false);
  provider.close();
});

test("a second start shows the first, and quitting asks", async ({ room, computer, app }) => {
  room.fillWithNoise();
  await app.press("Start recording");
  await expect.poll(computer.inhibited).toEqual(AWAKE);
  await computer.closeWindow("Ieum");
  await expect.poll(computer.windows).toEqual([]);
  await computer.run(DESKTOP);
  await expect.poll(computer.windows).toEqual(["Ieum"]);

  await computer.chooseInTray("Quit");
  await expect.poll(computer.windows).toContain("Stop recording?");
  await computer.closeWindow("Stop recording?");
  await expect.poll(computer.windows).toEqual(["Ieum"]);
  expect(await computer.inhibited()).toEqual(AWAKE);

  await app.press("Pause");
  await expect.poll(computer.inhibited).toEqual([]);
  await computer.closeWindow("Ieum");
  await expect.poll(computer.appProcess).toBeNull();
});
