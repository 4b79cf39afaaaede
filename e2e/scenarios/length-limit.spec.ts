import { setTimeout } from "node:timers/promises";
import { audit, expect, test } from "../harness/index.ts";

const LIMIT_MS = 12_000;

test.use({ settings: { "max-recording": `${LIMIT_MS}ms`, "limit-warning": "9s" } });

test("recording stops at the length limit, after a warning", async ({ server, laptop }) => {
  const tab = await laptop.open();
  // It is there for only a few seconds, so it is watched for from the start.
  const warned = tab.page.waitForFunction(() =>
    /Recording stops in about.*up to 12 sec/.test(document.body.textContent),
  );
  await Promise.all([tab.start(), warned]);
  await tab.expectStopped("reached the length limit");

  // The first sound comes a little after the capture's start.
  tab.witness.oweUntil(tab.witness.firstHeardAt + LIMIT_MS - 2000);
  await audit("Length limit", server, [laptop]);
  expect(await server.meeting()).toMatchObject({ state: "paused", duration_ms: LIMIT_MS });

  await tab.page.reload();
  await expect(tab.controls).toContainText("reached the length limit");
  await expect(tab.button("Resume")).toBeHidden();

  // The meeting went on for long enough to be worth a row.
  await setTimeout(3000);
  await tab.end();
  await expect(tab.transcript).toContainText("Interrupted for");
});
