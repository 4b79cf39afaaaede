import { audit, expect, lengthMs, offline, test } from "../harness/index.ts";

test("a backlog is accepted up to the End, and the rest is kept", async ({
  server,
  laptop,
  phone,
}) => {
  const onLaptop = await laptop.open();
  await onLaptop.start();
  await server.captureOpened();
  const onPhone = await phone.open(onLaptop.path);
  await expect(onPhone.controls).toBeVisible();

  laptop.network.fail(offline);
  await onLaptop.hear(3000);
  const beforeEndMs = ((await onLaptop.safeSeconds()) + (await onLaptop.waitingSeconds())) * 1000;
  await onPhone.end();
  await expect.poll(() => server.meeting()).toMatchObject({ state: "processing" });
  await onLaptop.hear(6000);
  onLaptop.witness.oweUntil();
  laptop.network.heal();

  await onLaptop.expectStopped("This meeting was ended");
  await onLaptop.link("Review unsent audio").click();
  await expect(onLaptop.region("Unsent audio")).toContainText("Recorded after the meeting ended");
  await expect(onLaptop.link("Weekly planning")).not.toContainText("Waiting to upload");
  const downloaded = await onLaptop.downloadUnsent();
  await onLaptop.button("Discard").click();
  await onLaptop.button("Discard audio").click();

  await audit("End from another device", server, [laptop], { downloaded });
  expect((await server.meeting()).duration_ms).toBeGreaterThanOrEqual(beforeEndMs);
  expect(lengthMs(downloaded)).toBeGreaterThan(1000);
});
