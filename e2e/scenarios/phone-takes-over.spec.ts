import { audit, expect, test } from "../harness/index.ts";

test.use({ settings: { "capture-lease": "60s" } });

test("a phone takes over, and no moment falls between the two", async ({
  server,
  laptop,
  phone,
}) => {
  const onLaptop = await laptop.open();
  await onLaptop.start();
  await onLaptop.hear(2000);

  const onPhone = await phone.open(onLaptop.path);
  await expect(onPhone.controls).toContainText("Recording on Chrome");
  await onPhone.takeOver();
  await onLaptop.expectStopped("took over");
  await expect(onLaptop.controls).toContainText(/Recording on .*Android/);
  await onPhone.hear(2000);
  onLaptop.witness.oweUntil(onPhone.witness.firstHeardAt);

  await onPhone.expectCalm();
  await onPhone.pause();
  await audit("Takeover", server, [laptop, phone]);
});
