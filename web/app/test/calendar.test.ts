import { CalendarService, eventNow } from "@ieum/e2e/calendar-service";
import { SETTINGS, type Settings } from "@ieum/e2e/server";
import { test as base } from "./support/fixtures.ts";
import { confirm, expectAlert, expectGone, expectText, fill, find, press } from "./support/page.ts";

const test = base.extend<{ calendar: CalendarService; settings: Settings }>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads the fixtures needed from it
  calendar: ({}, use) => CalendarService.during(use),
  settings: ({ calendar }, use) => use({ ...SETTINGS, "calendar-origins": calendar.origin }),
});

test("a calendar that breaks says why and keeps its events, until it is removed", async ({
  owner,
  calendar,
}) => {
  calendar.events = [eventNow("Planning")];
  await owner.open("/account");
  await fill("Secret address of a calendar", "my calendar");
  await press("Add");
  await expectAlert("doesn’t read calendars from that address");
  await fill("Secret address of a calendar", calendar.url);
  await press("Add");
  await find("button", "Remove: Work");

  calendar.status = 404;
  await press("Update now: Work");
  await expectAlert("doesn’t share a calendar at that address");
  await owner.open("/");
  const today = await find("region", "On your calendar today");
  await expectText(/“Work” couldn’t be updated.*Planning/, today);

  await owner.open("/account");
  await press("Remove: Work");
  await confirm("Remove");
  await expectGone("dialog");
  await expectText("You have added no calendar");
});
