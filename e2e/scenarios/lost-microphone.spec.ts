import { audit, expect, test } from "../harness/index.ts";

test("a lost microphone is taken up again, with a notice", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(2000);

  await laptop.loseMicrophone();
  await expect(tab.alert("Now recording with")).toContainText("The microphone was disconnected");
  await tab.hear(2000);
  await expect(tab.status).toHaveText("Recording");
  await tab.pause();
  await audit("Lost microphone", server, [laptop]);
  expect((await server.meeting()).captures).toHaveLength(1);
});

test.describe(() => {
  // The headless shell cannot refuse the microphone.
  test.use({ fullBrowser: true });

  test("the time without a microphone is marked as not recorded", async ({ server, laptop }) => {
    const tab = await laptop.open();
    await tab.start();
    await tab.hear(2000);

    const { origin } = laptop.network;
    await laptop.context.clearPermissions();
    await laptop.context.grantPermissions([], { origin });
    await laptop.loseMicrophone();
    await expect(tab.alert("The microphone was disconnected")).toContainText("Trying to reconnect");
    await expect(tab.page).toHaveTitle(/disconnected/);
    await laptop.context.grantPermissions(["microphone"], { origin });

    await tab.hear(2000);
    await expect(tab.transcript).toContainText(/Not recorded for .*: no microphone/);
    await tab.pause();
    await audit("Lost microphone", server, [laptop]);
  });
});
