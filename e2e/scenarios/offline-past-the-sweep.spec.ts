import { audit, expect, offline, test } from "../harness/index.ts";

test.use({ settings: { "interrupt-after": "8s" } });

test("after a long outage all audio arrives, and the user decides", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(1000);

  laptop.network.fail(offline);
  await expect.poll(() => server.meeting()).toMatchObject({ state: "paused", interrupted: true });
  await tab.hear(1000);
  await expect(tab.status).toHaveText("Recording");
  tab.witness.oweUntil();
  laptop.network.heal();

  await tab.expectStopped("out of touch for too long");
  await expect(tab.status).toHaveText("Interrupted");
  await tab.resume();
  await tab.expectCalm();
  await tab.hear(1000);
  await tab.pause();
  await audit("Offline past the sweep", server, [laptop]);
});
