import { answerWith, audit, expect, test } from "../harness/index.ts";

test("a portal's 200 is not taken for an acknowledgement", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(1000);

  laptop.network.fail(answerWith(200, "text/html", "<h1>Welcome to the hotel's Wi-Fi</h1>"));
  await tab.hear(3000);
  // Softly, so that the audit still says what a mistake here costs.
  await expect.soft(tab.alert("not being saved")).toContainText("a Wi-Fi login page");
  laptop.network.fail(answerWith(200, "application/json", '{"ok":true}'), /\/chunks\//);
  await expect.poll(() => laptop.network.struck.length).toBeGreaterThan(1);
  laptop.network.heal();

  await tab.expectCalm();
  await tab.pause();
  await audit("Captive portal's 200", server, [laptop]);
});
