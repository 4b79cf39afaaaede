import { randomUUID } from "node:crypto";
import { expect, test } from "../harness/index.ts";
import { download, line } from "./support/afterwards.ts";
import { addMeeting, call, confirm, pick } from "./support/team.ts";

const CLASH = "changed elsewhere while you were editing";

test("a save is merged with one made elsewhere, or warns of it", async ({ laptop }) => {
  const workspace = `/workspaces/${(await call(laptop, "GET", "/me")).workspaces[0].id}`;
  const tab = await laptop.open(workspace);
  const section = tab.region("Transcription");
  const save = section.getByRole("button", { name: "Save" });
  const [language, vocabulary] = [section.getByRole("combobox"), section.getByLabel("Vocabulary")];
  await vocabulary.fill("Acme");
  await call(laptop, "PATCH", workspace, { language: "ko", vocabulary: ["이음"] });
  await save.click();
  await expect(vocabulary).toHaveValue("Acme\n이음");
  await expect(language).toHaveValue("ko");

  await language.selectOption("en");
  await call(laptop, "PATCH", workspace, { language: "auto", vocabulary: ["Acme", "이음", "Zed"] });
  await save.click();
  await expect(tab.alert(CLASH)).toBeVisible();
  expect((await call(laptop, "GET", workspace)).language).toBeNull();
  await save.click();
  await expect(vocabulary).toHaveValue("Acme\n이음\nZed");
  expect((await call(laptop, "GET", workspace)).language).toBe("en");

  const meeting = await addMeeting(laptop, "Weekly planning");
  const note = `${meeting}/notes/${randomUUID()}`;
  await call(laptop, "PUT", note, { text: "Budget" });
  await tab.page.goto(laptop.network.origin + meeting);
  await pick(tab, "Meeting actions", "Rename");
  await tab.page.getByRole("dialog").getByLabel("Title").fill("Mine");
  await call(laptop, "PATCH", meeting, { title: "Theirs" });
  await confirm(tab, "Save");
  await expect(tab.alert(CLASH)).toBeVisible();
  await expect(tab.page.getByText("It now reads: Theirs")).toBeVisible();
  await confirm(tab, "Save");
  await expect(tab.page.getByRole("heading", { level: 1 })).toHaveText("Mine");

  await line(tab, "Budget").getByRole("button", { name: "Edit this note" }).click();
  await tab.transcript.getByRole("textbox").fill("Budget, mine");
  await call(laptop, "PATCH", note, { text: "Budget, theirs" });
  await tab.button("Save").click();
  await expect(tab.page.getByText("It now reads: Budget, theirs")).toBeVisible();
  await tab.button("Save").click();
  await expect(tab.transcript.getByRole("textbox")).toBeHidden();
  expect((await call(laptop, "GET", `${meeting}/notes`)).notes[0].text).toBe("Budget, mine");
});

test.describe(() => {
  test.use({ settings: { workers: "on", model: "tiny" } });

  test("editing the minutes loses neither a tick nor a half-typed action", async ({ laptop }) => {
    const meeting = await addMeeting(laptop, "Weekly planning");
    await call(laptop, "POST", `${meeting}/end`, {});
    const tab = await laptop.open(meeting);
    const field = (name: string) => tab.page.getByRole("textbox", { name, exact: true });
    await tab.button("Edit the minutes").click();
    await tab.button("Add an action item").click();
    await field("Action item 1: Owner").fill("Mina");
    await tab.button("Save").click();
    await expect(tab.alert("Action item 1 has an owner or a date, but no text")).toBeVisible();
    await field("Action item 1").fill("Send the report");
    await tab.button("Save").click();

    await tab.button("Edit the minutes").click();
    await field("Action item 1").fill("보고서 보내기");
    await call(laptop, "PUT", `${meeting}/minutes/actions/0`, { revision: 2, done: true });
    await tab.button("Save").click();
    await expect(tab.page.getByRole("checkbox", { name: "보고서 보내기" })).toBeChecked();

    const browser = await laptop.context.newCDPSession(tab.page);
    await browser.send("Emulation.setTimezoneOverride", { timezoneId: "Asia/Seoul" });
    const { content } = await download(tab, "Export", "Markdown");
    const { created_at } = await call(laptop, "GET", meeting);
    const inSeoul = new Date(created_at).toLocaleString("sv", { timeZone: "Asia/Seoul" });
    expect(String(content)).toContain(`${inSeoul.slice(0, 16)} UTC+09:00`);
  });
});
