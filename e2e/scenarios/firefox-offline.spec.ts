import { audit, expect, offline, test } from "../harness/index.ts";

test("Firefox records through an outage", async ({ server, firefox }) => {
  await firefox.record("Start recording");
  await firefox.hear(1000);

  firefox.network.fail(offline);
  await expect.poll(() => server.meeting()).toMatchObject({ state: "recording", lease: null });
  await expect.poll(firefox.text).toMatch(/not being saved.*Recording continues/s);
  firefox.network.heal();

  await expect.poll(firefox.text).not.toContain("not being saved");
  await firefox.pause();
  await audit("Firefox: offline past the lease", server, [firefox]);
  expect((await server.meeting()).captures).toHaveLength(1);
});
