import { expect } from "../harness/index.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { choose, download } from "./support/finished-meeting.ts";
import { test } from "./support/speech-service.ts";
import { addMeeting, call } from "./support/team.ts";

test("exported and copied minutes are dated in the reader's time zone", async ({ laptop }) => {
  const meeting = await addMeeting(laptop, "Weekly planning");
  await call(laptop, "POST", `${meeting}/end`, {});
  const tab = await laptop.open(meeting);
  await expect(tab.button("Edit the minutes")).toBeVisible();
  const browser = await laptop.context.newCDPSession(tab.page);
  await browser.send("Emulation.setTimezoneOverride", { timezoneId: "Asia/Seoul" });
  const { created_at } = await call(laptop, "GET", meeting);
  const inSeoul = new Date(created_at).toLocaleString("sv", { timeZone: "Asia/Seoul" });
  const date = `${inSeoul.slice(0, 16)} UTC+09:00`;

  expect(String((await download(tab, "Export", "Markdown")).content)).toContain(date);
  const { origin } = laptop.network;
  await laptop.context.grantPermissions(["clipboard-read", "clipboard-write"], { origin });
  await choose(tab, "Export", "Copy");
  await expect.poll(() => tab.page.evaluate("navigator.clipboard.readText()")).toContain(date);
});

test("a due date is shown as a day, and a doubted item is confirmed or removed", async ({
  laptop,
}) => {
  const meeting = await addMeeting(laptop, "Weekly planning");
  await call(laptop, "POST", `${meeting}/end`, {});
  const tab = await laptop.open(meeting);
  await expect(tab.button("Edit the minutes")).toBeVisible();
  const zone = await tab.page.evaluate("Intl.DateTimeFormat().resolvedOptions().timeZone");
  await expect.poll(() => call(laptop, "GET", "/me")).toMatchObject({ time_zone: zone });
  await call(laptop, "PUT", `${meeting}/minutes`, {
    base_revision: 1,
    summary: [],
    decisions: [{ text: "Paint the hall", rows: [], unverified: true }],
    actions: [{ text: "Buy paint", rows: [], due: "2040-03-05", unverified: true }],
  });

  const [decisions, actions] = [tab.region("Decisions"), tab.region("Action items")];
  await expect(actions).toContainText(/Monday, March 5, 2040\s*Unverified/);
  await expectAccessible(tab.page, "en", "doubted minutes");
  await tab.button("Remove: Paint the hall").click();
  await expect(decisions).toContainText("None.");
  await tab.button("Confirm: Buy paint").click();
  await expect(actions).not.toContainText("Unverified");
  await expect(actions).toContainText("Buy paint");
});
