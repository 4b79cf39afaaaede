import { expect, test } from "../harness/index.ts";

test("over plain HTTP from another machine, the page says why it cannot record", async ({
  newDevice,
}) => {
  const laptop = await newDevice({
    flags: ["--host-resolver-rules=MAP ieum.test 127.0.0.1"],
    shell: true,
  });
  const tab = await laptop.open(laptop.network.origin.replace("127.0.0.1", "ieum.test"));
  await tab.submitCredentials("Log in");

  await expect(tab.page.getByText("Recording needs a secure connection")).toBeVisible();
  await expect(tab.page.getByText("put it behind an HTTPS proxy")).toBeVisible();
  await expect(tab.button("Start recording")).toBeDisabled();
});
