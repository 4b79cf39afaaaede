import { writeFileSync } from "node:fs";
import { expect } from "../harness/index.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { choose, chooseFile, line } from "./support/finished-meeting.ts";
import { test } from "./support/speech-service.ts";

const CALL = `WEBVTT

00:00:01.000 --> 00:00:05.000
<v Mina Kim>We decided to paint the hall green.

00:00:04.000 --> 00:00:08.000
<v Tom Reed>I will send the budget report by tomorrow.
`;

test("a transcript is imported with its speakers, and its deadlines follow its date", async ({
  laptop,
}) => {
  const tab = await laptop.open();
  const dialog = tab.page.getByRole("dialog");
  const huge = test.info().outputPath("huge.vtt");
  writeFileSync(huge, CALL.repeat(120_000));
  await tab.page.locator("input[type=file]").setInputFiles(huge);
  await expect(dialog).toContainText("16 MB");
  await tab.button("Close").click();

  await chooseFile(tab, "Hall.vtt", Buffer.from(CALL));
  await dialog.getByLabel("Date of the meeting").fill("2023-03-07");
  await expect(dialog.locator("[name=audio]")).toHaveCount(0);
  await expectAccessible(tab.page, "en", "importing a transcript");
  await tab.button("Import").click();

  const actions = tab.region("Action items");
  await expect(actions).toContainText(/Tom Reed.*March 8, 2023/);
  await expect(line(tab, "paint the hall")).toContainText("Mina Kim");
  await expect(tab.page.getByText("From a transcript file")).toBeVisible();

  await choose(tab, "Meeting actions", "Change the date");
  await dialog.getByLabel("Date", { exact: true }).fill("2022-12-31");
  await tab.button("Save").click();
  await expect(actions).toContainText("January 1, 2023");
  await tab.link("All meetings").click();
  await expect(tab.page.getByRole("heading", { name: "December 31, 2022" })).toBeVisible();
});
