import { CalendarService, eventNow, HOUR_MS, stamp } from "../harness/calendar-service.ts";
import { expect, inRoom, offline, silence, speech } from "../harness/index.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { test as base, SENTENCES } from "./support/speech-service.ts";
import { call, confirm } from "./support/team.ts";

const test = base.extend<{ calendar: CalendarService }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures needed from it
  calendar: ({}, use) => CalendarService.during(use),
  settings: ({ service, calendar }, use) =>
    use({ ...service.settings, "calendar-origins": calendar.origin }),
});

const PEOPLE = [
  "ORGANIZER;CN=Kathryn Oduya:mailto:kathryn@example.com",
  "ATTENDEE;CN=김서윤;PARTSTAT=ACCEPTED:mailto:seoyun@example.com",
  "ATTENDEE;CN=Tomas Novak;PARTSTAT=DECLINED:mailto:tomas@example.com",
  "ATTENDEE;CN=Big room;CUTYPE=ROOM:mailto:room@example.com",
];

test("a weekly event that was moved to today is recorded in one press, with its attendees offered", async ({
  server,
  laptop,
  calendar,
}) => {
  const usual = Date.now() + 48 * HOUR_MS;
  const first = `DTSTART:${stamp(usual - 14 * 24 * HOUR_MS)}`;
  calendar.events = [
    ["UID:weekly", "SUMMARY:Weekly sync", first, "DURATION:PT1H", "RRULE:FREQ=WEEKLY", ...PEOPLE],
    eventNow("Weekly sync, moved", "UID:weekly", `RECURRENCE-ID:${stamp(usual)}`, ...PEOPLE),
  ];
  laptop.play(inRoom(silence(1000), speech(SENTENCES[2]), silence(240_000)));
  const tab = await laptop.open("/account");
  await tab.page.getByText("Where do I find the address?").click();
  await tab.page.getByLabel("Secret address of a calendar").fill(calendar.url);
  await tab.button("Add").click();
  await expect(tab.button("Remove: Work")).toBeVisible();
  await expectAccessible(tab.page, "en", "calendars");
  expect(await tab.page.content()).not.toContain("hush");

  await tab.link("All meetings").click();
  const today = tab.region("On your calendar today");
  await expect(today.getByRole("listitem")).toHaveText([
    /Weekly sync, moved.*Kathryn Oduya, 김서윤/,
  ]);
  await expectAccessible(tab.page, "en", "today's events");
  await tab.button("Record: Weekly sync, moved").click();
  await expect(tab.page.getByRole("heading", { level: 1 })).toHaveText("Weekly sync, moved");
  await expect(tab.transcript).toContainText("Friday");
  await tab.end();
  await expect.poll(() => server.meeting()).toMatchObject({ state: "done", private: false });

  const { path } = tab;
  await call(laptop, "POST", `${path}/speakers`, { name: "Somebody" });
  await tab.button("Somebody").click();
  const invited = tab.page.getByRole("list", { name: "Invited to this meeting" });
  await expect(invited.getByRole("button")).toHaveText(["Kathryn Oduya", "김서윤"]);
  await expectAccessible(tab.page, "en", "invitees");
  await confirm(tab, "김서윤");
  await expect(tab.page.getByRole("list", { name: "Speakers" })).toHaveText("김서윤");

  await tab.link("All meetings").click();
  await expect(today.getByRole("link", { name: /Open meeting/ })).toHaveAttribute("href", path);
  expect(server.log).not.toContain("hush");
});

test("a private event starts private with no network, in place of a paused meeting", async ({
  server,
  laptop,
  calendar,
}) => {
  calendar.events = [eventNow("Salaries", "UID:once", "CLASS:PRIVATE", ...PEOPLE)];
  await call(laptop, "POST", "/me/calendars", { url: calendar.url });
  const tab = await laptop.open();
  await tab.start("Left over");
  await tab.pause();
  await tab.link("All meetings").click();
  const record = tab.button("Record: Salaries");
  await expect(record).toHaveAccessibleDescription(/Private: only you will see it/);

  laptop.network.fail(offline);
  await expect(tab.page.getByText("Can’t reach the server")).toBeVisible();
  await record.click();
  await confirm(tab, "End it and start anew");
  await expect(tab.page.getByText("Only on this device")).toBeVisible();
  await tab.end({ afterMs: 1000 });
  const { path } = tab;
  await tab.link("All meetings").click();
  await expect(tab.link("Open meeting: Salaries")).toHaveAttribute("href", path);

  await laptop.reload(tab);
  laptop.network.heal();
  await expect
    .poll(() => server.meeting())
    .toMatchObject({ title: "Salaries", private: true, invitees: ["Kathryn Oduya", "김서윤"] });
});
