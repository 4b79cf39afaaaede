import { expect, offline, test } from "../harness/index.ts";

test("a 401 from before the latest login does not ask for another", async ({ laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  laptop.network.fail(offline, /\/chunks\//);
  await expect.poll(() => tab.waitingSeconds()).toBeGreaterThanOrEqual(2);
  await tab.pause();

  // As for an upload that set out just before the login's cookie came.
  laptop.network.fail(
    (call, forward) => forward({ ...call, headers: { ...call.headers, cookie: "" } }),
    /\/chunks\//,
  );
  await expect.poll(() => laptop.network.struck.length).toBeGreaterThanOrEqual(2);
  laptop.network.heal();

  await laptop.settle();
  await expect(tab.status).toHaveText("Paused");
});
