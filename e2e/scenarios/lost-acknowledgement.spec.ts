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
    const isFromOutbox = call.method !== "GET" && /\/meetings\/(?!.*\/poll$)/.test(call.url);
    if (!isFromOutbox) return answer;
    attempts.set(call.url, (attempts.get(call.url) ?? 0) + 1);
    return (attempts.get(call.url) ?? 0) > 3 ? answer : null;
  });

  await tab.start();
  await expect.poll(() => tab.safeSeconds()).toBeGreaterThanOrEqual(3);
  await expect(tab.status).toHaveText("Recording");
  await tab.end();

  await audit("Lost acknowledgements", server, [laptop]);
  await expect(tab.alarms).toHaveCount(0);
  expect(attempts.size).toBeGreaterThan(3);
  expect([...attempts].filter(([, count]) => count <= 3)).toEqual([]);
  expect(await server.meetings()).toMatchObject([{ state: "processing", captures: [{}] }]);
});
