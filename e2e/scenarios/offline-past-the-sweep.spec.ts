import { audit, expect, offline, test } from "../harness/index.ts";
import { call } from "./support/team.ts";

test.use({ settings: { "interrupt-after": "8s" } });

test("after a long outage the recording goes on by itself", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await server.captureOpened();
  await tab.hear(1000);

  laptop.network.fail(offline);
  await expect.poll(() => server.meeting()).toMatchObject({ state: "paused", interrupted: true });
  await tab.hear(1000);
  laptop.network.heal();

  await expect.poll(() => server.meeting()).toMatchObject({ state: "recording" });
  await tab.hear(1000);
  await tab.expectCalm();
  await tab.pause();
  await audit("Offline past the sweep", server, [laptop]);
  const { captures, interrupted } = await call(laptop, "GET", tab.path);
  expect([captures.length, interrupted]).toEqual([2, false]);
  expect((await server.gaps()).map(({ cause }) => cause)).not.toContain("interrupted");
});
