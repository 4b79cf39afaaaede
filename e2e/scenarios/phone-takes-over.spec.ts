import { audit, expect, test } from "../harness/index.ts";

test.use({ settings: { "capture-lease": "60s" } });

test("a phone scans the code and takes over, and no moment falls between the two", async ({
  server,
  laptop,
  phone,
}) => {
  const onLaptop = await laptop.open();
  await onLaptop.start();
  await onLaptop.hear(2000);

  await onLaptop.button("Continue on a phone").click();
  const link = new URL(await onLaptop.scanCode());
  expect(link.origin).toBe(laptop.network.origin);
  await onLaptop.button("Close").click();

  await phone.context.clearCookies();
  const onPhone = await phone.open(link.pathname);
  await onPhone.submitCredentials("Log in");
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
