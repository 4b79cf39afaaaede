import { expect } from "../harness/index.ts";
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
