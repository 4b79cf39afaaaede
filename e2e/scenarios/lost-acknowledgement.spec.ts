import { audit, expect, test } from "../harness/index.ts";

test("a request whose answer is lost is repeated, and doubles nothing", async ({
  server,
  laptop,
}) => {
  const tab = await laptop.open();
  // Three times, because the browser itself repeats a request whose connection was cut.
  const attempts = new Map<string, number>();
  laptop.network.fail(async (call, forward) => {
    const answer = await forward(call);
    if (call.method === "GET" || call.url.endsWith("/poll")) return answer;
    attempts.set(call.url, (attempts.get(call.url) ?? 0) + 1);
    return (attempts.get(call.url) ?? 0) > 3 ? answer : null;
  });

  await tab.start();
  await expect.poll(() => tab.safeSeconds()).toBeGreaterThanOrEqual(3);
  await expect(tab.status).toHaveText("Recording");
  await tab.end();

  await audit("Lost acknowledgements", server, [laptop]);
  await expect(tab.alarms).toHaveCount(0);
  expect(Math.min(...attempts.values())).toBeGreaterThan(3);
  expect(await server.meetings()).toMatchObject([{ state: "processing", captures: [{}] }]);
});
