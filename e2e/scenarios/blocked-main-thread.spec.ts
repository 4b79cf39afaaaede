import { answerWith, audit, expect, test } from "../harness/index.ts";

test("audio reaches the server while the page is frozen", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await server.captureOpened();

  // A synchronous request blocks the page's thread until the server has eight more seconds.
  const storedMs = async (): Promise<number> => (await server.meeting()).duration_ms;
  laptop.network.fail(async (call, forward) => {
    await expect.poll(storedMs).toBeGreaterThanOrEqual((await storedMs()) + 8000);
    return answerWith(200, "text/plain", "unblocked")(call, forward);
  }, /^\/api\/block$/);
  const answer = await tab.page.evaluate(() => {
    const request = new XMLHttpRequest();
    request.open("GET", "/api/block", false);
    request.send();
    return request.responseText;
  });
  expect(answer).toBe("unblocked");

  await tab.expectCalm();
  await expect.poll(() => tab.safeSeconds()).toBeGreaterThanOrEqual(8);
  await tab.pause();
  await audit("Blocked main thread", server, [laptop]);
});
