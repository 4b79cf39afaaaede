import { answerWith, audit, expect, test } from "../harness/index.ts";

const UNAVAILABLE = JSON.stringify({ title: "Unavailable", status: 503, code: "unavailable" });

test("audio waits out a server that answers 5xx", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(1500);

  laptop.network.fail(answerWith(503, "application/problem+json", UNAVAILABLE));
  await expect(tab.alert("not being saved")).toContainText("having trouble (error 503)");
  laptop.network.fail(answerWith(524, "text/html", "<h1>A timeout occurred</h1>"));
  await expect(tab.alert("not being saved")).toContainText(
    "other than Ieum is answering (status 524)",
  );
  laptop.network.heal();

  await tab.expectCalm();
  await tab.pause();
  await audit("Server answers 5xx", server, [laptop]);
});
