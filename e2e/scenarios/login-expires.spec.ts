import { audit, expect, offline, test } from "../harness/index.ts";

test("audio is kept through a 401, and goes up after the login", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  laptop.network.fail(offline);
  await expect.poll(() => tab.waitingSeconds()).toBeGreaterThanOrEqual(3);

  const cookie = (await laptop.context.cookies()).map(({ name, value }) => `${name}=${value}`);
  const headers = { cookie: cookie.join("; ") };
  await fetch(`${server.url}/api/v1/session`, { method: "DELETE", headers });
  tab.witness.oweUntil();
  laptop.network.heal();

  await tab.expectStopped("uploads once you log in");
  expect((await laptop.outbox()).length).toBeGreaterThanOrEqual(3);
  await tab.submitCredentials("Log in");
  // The page moves its buttons until it has heard of the upload and the close.
  await laptop.settle();
  await expect(tab.status).toHaveText("Interrupted");
  await tab.resume();
  await tab.expectCalm();
  await tab.hear(1000);
  await tab.pause();
  await audit("Login expires", server, [laptop]);
});
