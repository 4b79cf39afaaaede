import { audit, expect, offline, test } from "../harness/index.ts";

test.use({ settings: { "capture-lease": "60s" } });

test("an offline laptop's backlog still arrives after a takeover", async ({
  server,
  laptop,
  phone,
}) => {
  const onLaptop = await laptop.open();
  await onLaptop.start();
  // A gap is marked only after audio that the server has.
  await expect.poll(() => onLaptop.safeSeconds()).toBeGreaterThan(0);
  const onPhone = await phone.open(onLaptop.path);

  laptop.network.fail(offline);
  await onLaptop.hear(4500);
  await onPhone.takeOver();
  await onPhone.hear(2000);
  await expect(onLaptop.status).toHaveText("Recording");
  await expect
    .poll(() => server.gaps())
    .toContainEqual(expect.objectContaining({ cause: "interrupted" }));
  onLaptop.witness.oweUntil();
  laptop.network.heal();

  await onLaptop.expectStopped("took over");
  await laptop.settle();
  await expect(onPhone.transcript).not.toContainText(/Interrupted|Not uploaded/);
  await onPhone.expectCalm();
  expect((await server.meeting()).lease?.device).toContain("Android");
  await onPhone.pause();
  await audit("Takeover from an offline device", server, [laptop, phone]);
});
