import type { Locator } from "@playwright/test";
import { type Device, expect, type Tab, test } from "../harness/index.ts";
import { choose, download } from "./support/afterwards.ts";
import { addMeeting, call, confirm, pick } from "./support/team.ts";

test.use({ settings: { workers: "on", model: "tiny" } });

/** Opens a meeting whose minutes are empty, and starts to add an action. */
async function addAction(laptop: Device): Promise<Tab> {
  const meeting = await addMeeting(laptop, "Weekly planning");
  await call(laptop, "POST", `${meeting}/end`, {});
  const tab = await laptop.open(meeting);
  await tab.button("Edit the minutes").click();
  await tab.button("Add an action item").click();
  return tab;
}

function field(tab: Tab, name: string): Locator {
  return tab.page.getByRole("textbox", { name, exact: true });
}

test("an action with an owner and no text is pointed out, not dropped", async ({ laptop }) => {
  const tab = await addAction(laptop);
  await field(tab, "Action item 1: Owner").fill("Mina");
  await tab.button("Save").click();
  await expect(tab.alert("Action item 1 has an owner or a date, but no text")).toBeVisible();
  await field(tab, "Action item 1").fill("Send the report");
  await tab.button("Save").click();
  await expect(tab.page.getByRole("checkbox", { name: "Send the report" })).toBeVisible();
  await expect(tab.region("Minutes")).toContainText("Mina");
});

test("a tick made during an edit outlasts it, and Regenerate too", async ({ laptop }) => {
  const tab = await addAction(laptop);
  const minutes = `${tab.path}/minutes`;
  await field(tab, "Action item 1").fill("Send the report");
  await tab.button("Save").click();

  await tab.button("Edit the minutes").click();
  await field(tab, "Action item 1").fill("보고서 보내기");
  await call(laptop, "PUT", `${minutes}/actions/0`, { revision: 2, done: true });
  await tab.button("Save").click();
  const box = tab.page.getByRole("checkbox", { name: "보고서 보내기" });
  await expect(box).toBeChecked();

  await pick(tab, "More for the minutes", "Regenerate");
  await confirm(tab, "Regenerate");
  await expect.poll(async () => (await call(laptop, "GET", minutes)).revision).toBe(4);
  await tab.page.reload();
  await expect(box).toBeChecked();
});

test("exported and copied minutes are dated in the reader's time zone", async ({ laptop }) => {
  const tab = await addAction(laptop);
  await field(tab, "Action item 1").fill("Send the report");
  await tab.button("Save").click();
  const browser = await laptop.context.newCDPSession(tab.page);
  await browser.send("Emulation.setTimezoneOverride", { timezoneId: "Asia/Seoul" });
  const { created_at } = await call(laptop, "GET", tab.path);
  const inSeoul = new Date(created_at).toLocaleString("sv", { timeZone: "Asia/Seoul" });
  const date = `${inSeoul.slice(0, 16)} UTC+09:00`;

  expect(String((await download(tab, "Export", "Markdown")).content)).toContain(date);
  const { origin } = laptop.network;
  await laptop.context.grantPermissions(["clipboard-read", "clipboard-write"], { origin });
  await choose(tab, "Export", "Copy");
  await expect.poll(() => tab.page.evaluate("navigator.clipboard.readText()")).toContain(date);
});

test("a superseded decision says so, until its owner takes the mark off", async ({ laptop }) => {
  const tab = await addAction(laptop);
  await tab.button("Cancel").click();
  const decisions = [
    { text: "Launch on Friday", rows: [], superseded: true },
    { text: "Launch on Monday", rows: [] },
  ];
  const body = { base_revision: 1, summary: [], decisions, actions: [] };
  await call(laptop, "PUT", `${tab.path}/minutes`, body);
  await tab.page.reload();
  const listed = tab.region("Decisions").getByRole("listitem");

  await tab.button("Edit the minutes").click();
  await field(tab, "Decision 1").fill("Launch this Friday");
  await tab.button("Save").click();
  await expect(listed).toHaveText(["Superseded: Launch this Friday", "Launch on Monday"]);
  const { origin } = laptop.network;
  await laptop.context.grantPermissions(["clipboard-read", "clipboard-write"], { origin });
  await choose(tab, "Export", "Copy");
  await expect
    .poll(() => tab.page.evaluate("navigator.clipboard.readText()"))
    .toContain("- Superseded: Launch this Friday\n- Launch on Monday");

  await tab.button("Edit the minutes").click();
  await tab.page.getByRole("checkbox", { name: "Decision 1: Superseded" }).uncheck();
  await tab.button("Save").click();
  await expect(listed).toHaveText(["Launch this Friday", "Launch on Monday"]);
});
