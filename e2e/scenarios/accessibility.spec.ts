import { randomUUID } from "node:crypto";
import type { Locator, Page } from "@playwright/test";
import { en, ko } from "../../web/app/src/text/strings.ts";
import { CalendarService, eventNow } from "../harness/calendar-service.ts";
import { ACCOUNT, expect, type Fault, spoken, type Tab } from "../harness/index.ts";
import { expectAccessible, type Language } from "./support/accessibility.ts";
import { chooseFile, importFile } from "./support/finished-meeting.ts";
import { test as testWithModel } from "./support/language-model.ts";
import { test as base, SENTENCES } from "./support/speech-service.ts";
import { call, joinAsColleague, otherPerson, pick } from "./support/team.ts";
import { addTranscript, PRICING } from "./support/transcripts.ts";

const STRINGS = { en, ko };
const LANGUAGES = ["en", "ko"] as const;

const lowDisk: Fault = async (request, forward) => {
  const answer = await forward(request);
  const status = { ...JSON.parse(String(answer.body)), low_disk_bytes: 1.5e9 };
  return { ...answer, body: JSON.stringify(status) };
};

const test = base.extend<{ calendar: CalendarService }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures needed from it
  calendar: ({}, use) => CalendarService.during(use),
  account: false,
  settings: ({ service, calendar }, use) =>
    use({
      ...service.settings,
      "calendar-origins": calendar.origin,
      "webhook-origins": "http://127.0.0.1:1",
    }),
});

test("every page is accessible, in both languages and themes", async ({ server, laptop }) => {
  test.slow();
  const setup = new URL(await server.firstAccountLink());
  const guest = await otherPerson(laptop, setup.pathname + setup.hash);
  for (const language of LANGUAGES) {
    await speak(guest.page, language);
    await expect(guest.button(STRINGS[language].session.createAccount)).toBeVisible();
    await expectAccessible(guest.page, language, "setup");
  }

  await server.addAccount();
  await laptop.logIn();
  const [{ id }] = (await call(laptop, "GET", "/me")).workspaces;
  const workspace = `/workspaces/${id}`;
  await call(laptop, "PATCH", workspace, { name: "Product team", keep_audio_days: 30 });
  const tab = await laptop.open();
  await importFile(tab, "Launch.wav", spoken(SENTENCES[2]));
  const finished = tab.path;
  await tab.link("All meetings").click();
  await chooseFile(tab, "Damaged.wav", Buffer.from("no sound"));
  await tab.button("Import").click();
  await expect(tab.page.getByText(en.import.failedTitle)).toBeVisible();
  const failed = tab.path;
  await call(laptop, "PATCH", finished, { held_on: "2023-03-07" });
  const { revision, ...minutes } = await call(laptop, "GET", `${finished}/minutes`);
  const actions = [{ text: "Book a hall", rows: [], due: "2023-03-08", unverified: true }];
  await call(laptop, "PUT", `${finished}/minutes`, {
    ...minutes,
    base_revision: revision,
    actions,
  });
  // Set this late, so that nothing is ever sent.
  await call(laptop, "PUT", `${workspace}/webhook`, { url: "http://127.0.0.1:1/minutes" });
  const invitation = await call(laptop, "POST", `${workspace}/invitations`, { name: "Design" });
  const share = await call(laptop, "POST", `${finished}/shares`, { name: "The customer" });
  const locked = await call(laptop, "POST", `${finished}/shares`, {
    transcript: false,
    password: "open sesame",
  });
  await call(laptop, "PATCH", finished, { tags: ["Launch"] });
  laptop.network.fail(lowDisk, /\/status$/);

  for (const language of LANGUAGES) {
    const text = STRINGS[language];
    const check = async (name: string, ready: Locator): Promise<void> => {
      await expect(ready).toBeVisible();
      await expectAccessible(ready.page(), language, name);
    };
    const visit = async (name: string, where: Tab, path: string, shows: string): Promise<void> => {
      await where.page.evaluate((to) => history.pushState(null, "", to), path);
      await check(name, where.page.getByRole("main").getByText(shows).first());
    };

    await speak(guest.page, language);
    await visit("login", guest, "/", text.session.tagline);
    await visit("join", guest, `/join#${invitation.token}`, text.join.create);
    await visit("shared", guest, `/shared#${share.token}`, "Friday");
    await visit("locked", guest, `/shared#${locked.token}`, text.links.lockedBody);

    await speak(tab.page, language);
    await visit("accept", tab, `/join#${invitation.token}`, "Product team");
    await visit("settings", tab, workspace, text.webhook.secret);
    await visit("members", tab, `${workspace}/members`, "Design");
    await visit("jobs", tab, `${workspace}/jobs`, "Damaged");
    await visit("account", tab, "/account", text.logins.current);
    await visit("actions", tab, "/actions?everybody", text.actionItems.overdue);
    await visit("missing", tab, "/nowhere", text.shell.notFoundTitle);
    await visit("failed", tab, failed, text.import.failedTitle);

    await tab.page.evaluate(() => history.pushState(null, "", "/reference"));
    await tab.page.getByText("POST /session").click();
    await check("reference", tab.page.getByText(text.reference.open));

    await visit("meeting", tab, finished, text.minutes.decisions);
    await pick(tab, text.meeting.actions, text.sharing.open);
    await tab.button(text.keys.shares.create).click();
    await check("share", tab.button(text.common.copy));
    await tab.page.keyboard.press("Escape");
    await tab.button(text.tags.edit).click();
    await check("tags", tab.page.getByText(text.tags.known));
    await tab.page.keyboard.press("Escape");
    await tab.button(text.minutesEditor.open).click();
    await check("editor", tab.button(text.minutesEditor.add.questions));

    await visit("filtered", tab, "/?tag=Launch", text.filters.clear);
    await visit("list", tab, "/", text.disk.title);
    await tab.page.getByRole("searchbox").fill("Friday");
    await check("search", tab.region(text.search.results));
    await tab.page.getByRole("searchbox").clear();
    await tab.button(text.shell.account).click();
    await check("menu", tab.page.getByRole("menu"));
    await tab.page.keyboard.press("Escape");
    await tab.button(text.start.button).click();
    await check("recording", tab.button(text.console.pause));
    await pick(tab, text.meeting.actions, text.meeting.delete);
    await tab.button(text.meeting.deleteConfirm).click();
    await expect(tab.button(text.start.button)).toBeVisible();
  }
});

test("a team's pages and dialogs are accessible", async ({ server, laptop, calendar }) => {
  test.slow();
  await server.addAccount();
  await laptop.logIn();
  const [{ id }] = (await call(laptop, "GET", "/me")).workspaces;
  const workspace = `/workspaces/${id}`;
  await call(laptop, "PATCH", workspace, { name: "Northwind Bakeries, New Business" });
  const meeting = await addTranscript(laptop, { title: "Planning" }, PRICING);
  await addTranscript(laptop, { title: "Review", private: true }, PRICING);
  const share = await call(laptop, "POST", `${meeting}/shares`, { transcript: false });
  await call(laptop, "PUT", `/workspaces/${randomUUID()}`, { name: "Board" });
  const colleague = await otherPerson(laptop, "/");
  const heir = await joinAsColleague(laptop, colleague.page.request);
  await call(laptop, "PATCH", `${workspace}/members/${heir.id}`, { role: "owner" });
  calendar.events = ["Weekly sync", "Design review", "Hiring"].map((title) =>
    eventNow(title, `UID:${title}`, "ATTENDEE;CN=Mina Kim:mailto:mina@example.com"),
  );
  await call(laptop, "POST", "/me/calendars", { url: calendar.url });
  const tab = await laptop.open();
  const { page } = tab;

  for (const language of LANGUAGES) {
    const text = STRINGS[language];
    const go = (path: string) => page.evaluate((to) => history.pushState(null, "", to), path);
    const check = async (name: string, ready: Locator): Promise<void> => {
      await expect(ready.first()).toBeVisible();
      await expectAccessible(page, language, name);
    };
    const checkDialog = async (name: string, role: "combobox" | "button"): Promise<void> => {
      await check(name, page.getByRole("dialog").getByRole(role));
      await page.keyboard.press("Escape");
    };

    await go("/");
    await speak(page, language);
    const record = tab.region(text.calendar.today).getByRole("button");
    await check("today's events", record);
    // The check has left the window as small as a phone's.
    await expect(tab.button(text.start.button)).toBeInViewport({ ratio: 1 });
    await expect(record.first()).toBeInViewport({ ratio: 1 });
    await tab.button(text.start.choices.members).click();
    await check("options", page.getByLabel(text.audience.label));

    await go("/account");
    await tab.button(text.keys.tokens.create).click();
    await check("calendars and a token", tab.button(text.mcp.copy));
    await go(`/shared#${share.token}`);
    await check("minutes alone", page.getByText(text.sharing.readOnly));

    await go(meeting);
    await pick(tab, text.meeting.actions, text.move.open);
    await checkDialog("move", "combobox");
    await pick(tab, text.meeting.actions, text.handOver.open);
    await checkDialog("hand over", "combobox");
    await go(`${workspace}/members`);
    const menu = text.members.menu.replace("{{email}}", ACCOUNT.email);
    await pick(tab, menu, text.members.leave.action);
    await checkDialog("leave", "combobox");
    await go(workspace);
    await tab.button(text.deleteWorkspace.open).click();
    await checkDialog("delete a workspace", "button");
  }
});

testWithModel("passages and answers are accessible", async ({ laptop, model }) => {
  model.release();
  const lines = ["Mina Kim: We decided to raise the price to ninety euros."];
  const meeting = await addTranscript(laptop, { title: "Catalogue" }, lines);
  const tab = await laptop.open();
  for (const language of LANGUAGES) {
    await speak(tab.page, language);
    for (const path of ["/", meeting]) {
      await tab.page.goto(laptop.network.origin + path);
      await tab.page.getByRole("searchbox").fill("What did we decide about the price?");
      await tab.page.getByRole("searchbox").press("Enter");
      await expect(tab.region(STRINGS[language].ask.answer)).toContainText("It goes up");
      await expectAccessible(tab.page, language, `an answer at ${path}`);
    }
  }
});

async function speak(page: Page, language: Language): Promise<void> {
  await page.evaluate((code) => localStorage.setItem("ieum.v1.language", `"${code}"`), language);
  await page.reload();
}
