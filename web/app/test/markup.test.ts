import { randomUUID } from "node:crypto";
import { spoken } from "@ieum/e2e/sound";
import { SENTENCES } from "@ieum/e2e/speech-service";
import { expect } from "vitest";
import { importMeeting } from "./support/api.ts";
import { testWithWorkers as test } from "./support/fixtures.ts";
import {
  correct,
  expectHeading,
  expectText,
  find,
  follow,
  line,
  press,
  user,
} from "./support/page.ts";

const markup = (place: string): string =>
  `<b>${place}</b> <img src=x> &amp; {{time}} $t(name) marker`;

test("markup in a title, note, row or the minutes stays text", async ({ owner }) => {
  const meeting = await importMeeting(owner, spoken(SENTENCES[0]), markup("title"));
  await owner.call("PUT", `${meeting}/notes/${randomUUID()}`, { text: markup("note") });
  await owner.open(meeting);
  await press("Edit the minutes");
  await press("Add a question");
  await user.paste(markup("question"));
  await press("Save");
  await find("button", "Edit the minutes");
  await expectText(markup("question"), await find("region", "Open questions"));
  await correct("budget", markup("row"));

  await owner.open();
  await expectHeading(markup("title"));
  await line(markup("note"));
  await line(markup("row"));
  await expectText(markup("question"));
  expect(document.querySelectorAll("main b, main img")).toHaveLength(0);

  await follow("All meetings");
  await user.type(await find("searchbox"), "<b> marker");
  for (const place of ["title", "note", "row", "question"]) {
    await expectText(markup(place), await find("region", "Search results"));
  }
  expect(document.querySelectorAll("main b, main img")).toHaveLength(0);
});
