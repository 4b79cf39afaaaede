import { randomUUID } from "node:crypto";
import { expect, test } from "../harness/index.ts";
import { call } from "./support/team.ts";

test("the alarm of a takeover goes once the meeting is ended elsewhere", async ({
  server,
  laptop,
}) => {
  const tab = await laptop.open();
  await tab.start();
  await server.captureOpened();
  const { newest_capture_id: replaces } = await call(laptop, "GET", tab.path);
  const takeover = { device: "Phone", started_ms_ago: 0, replaces };
  await call(laptop, "PUT", `${tab.path}/captures/${randomUUID()}`, takeover);
  await tab.expectStopped("took over");

  await call(laptop, "POST", `${tab.path}/end`, {});
  await expect(tab.alert("Recording stopped")).toBeHidden();
  await expect(tab.page).toHaveTitle("Weekly planning · Ieum");
});

test("the notice of a changed microphone goes with its recording", async ({ laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(500);
  await laptop.loseMicrophone();
  await expect(tab.alert("Now recording with")).toBeVisible();
  await tab.end();
  await tab.link("All meetings").click();
  await tab.start("The next one");
  await tab.expectCalm();
});

test("the notice that the audio wasn't kept stays until it is dismissed", async ({ laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await tab.pause();
  laptop.network.fail(async (call, forward) => {
    await forward(call);
    const body = JSON.stringify({ status: 409, code: "audio_deleted" });
    return { status: 409, headers: { "content-type": "application/problem+json" }, body };
  }, /\/end$/);
  await tab.page.clock.install();
  await tab.end();
  const notice = tab.alert("The audio wasn’t kept");
  await expect(notice).toBeVisible();
  await expect(tab.page.getByRole("button", { name: "Export" })).toBeVisible();
  await tab.page.clock.runFor(20_000);
  await expect(notice).toBeVisible();
  await notice.getByRole("button", { name: "Dismiss" }).click();
  await expect(notice).toBeHidden();
});
