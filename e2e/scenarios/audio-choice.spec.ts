import { answerWith, expect, offline, test } from "../harness/index.ts";
import { call, confirm } from "./support/team.ts";

const DELETED = "The audio is deleted for good";

test.describe("on a new server", () => {
  test.use({ account: false });

  test("the first account chooses what becomes of audio", async ({ server, laptop }) => {
    const link = new URL(await server.firstAccountLink());
    const tab = await laptop.open(link.pathname + link.hash);
    await expect(tab.page.getByText(DELETED)).toBeVisible();
    await tab.page.getByLabel("Your meetings’ audio").selectOption("Keep it for a while");
    await tab.page.getByLabel("Days to keep it").fill("14");
    laptop.network.fail(answerWith(502, "text/plain", ""), /workspaces/);
    await tab.submitCredentials("Create account");
    await expect(tab.alert("can’t be reached")).toBeVisible();
    laptop.network.heal();
    await tab.button("Create account").click();
    await tab.start();
    await server.captureOpened();
    expect((await call(laptop, "GET", "/me")).workspaces).toMatchObject([{ keep_audio_days: 14 }]);

    await tab.button("End").click();
    await expect(tab.page.getByRole("dialog")).toContainText("kept for 14 days");
    await tab.page.getByLabel("This meeting’s audio").selectOption("Delete it after the minutes");
    await confirm(tab, "End meeting");
    await expect.poll(() => server.meeting()).toMatchObject({ keep_audio_days: 0 });
  });
});

test("End says what becomes of the audio, and keeps it, with no network", async ({
  server,
  laptop,
}) => {
  const tab = await laptop.open();
  await tab.cached();
  await expect(tab.button("Start recording")).toBeVisible();
  laptop.network.fail(offline);
  await tab.start();
  await tab.button("End").click();
  const dialog = tab.page.getByRole("dialog");
  await expect(dialog).toContainText(DELETED);
  await dialog.getByLabel("This meeting’s audio").selectOption("Keep it for a while");
  await expect(dialog).toContainText("kept for 30 days");
  await confirm(tab, "End meeting");
  await expect(tab.controls).toBeHidden();
  await tab.page.reload();
  laptop.network.heal();
  await laptop.settle();
  expect(await server.meeting()).toMatchObject({ keep_audio_days: 30 });
});
