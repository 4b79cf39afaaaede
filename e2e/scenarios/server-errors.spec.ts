import { answerWith, audit, expect, test } from "../harness/index.ts";

const UNAVAILABLE = JSON.stringify({ title: "Unavailable", status: 503, code: "unavailable" });

test("audio waits out a server that answers 5xx, and a proxy that refuses it", async ({
  server,
  laptop,
}) => {
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(1500);

  laptop.network.fail(answerWith(503, "application/problem+json", UNAVAILABLE));
  await expect(tab.alert("not being saved")).toContainText("having trouble (error 503)");
  for (const status of [524, 413]) {
    laptop.network.fail(answerWith(status, "text/html", "<h1>The proxy gives up</h1>"));
    const cause = `other than Ieum is answering (status ${status})`;
    await expect(tab.alert("not being saved")).toContainText(cause);
  }
  laptop.network.heal();

  await tab.expectCalm();
  await tab.pause();
  await audit("Answers of 503, 524 and 413", server, [laptop]);
});
