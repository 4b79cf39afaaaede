import { expect, inRoom, silence, speech } from "../harness/index.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { chooseFile, line } from "./support/finished-meeting.ts";
import { test } from "./support/language-model.ts";
import { SENTENCES } from "./support/speech-service.ts";

const CALL = `WEBVTT

00:00:01.000 --> 00:00:05.000
<v Mina Kim>We decided to raise the price to ninety euros.

00:01:04.000 --> 00:01:08.000
<v Tom Reed>I will send the new prices to the printer by tomorrow.
`;

test("a question shows passages at once, then an answer whose citation leads to its row", async ({
  laptop,
  model,
}) => {
  const tab = await laptop.open();
  await chooseFile(tab, "Catalogue.vtt", Buffer.from(CALL));
  await tab.button("Import").click();
  await expect(tab.region("Decisions")).toBeVisible();
  await tab.link("All meetings").click();

  const box = tab.page.getByRole("searchbox");
  await box.fill("What did we decide about the price?");
  await box.press("Enter");
  const [results, answer] = [tab.region("Search results"), tab.region("Answer")];
  const passages = results.getByRole("listitem");
  await expect(passages).toHaveText([/Catalogue.*0:01.*Decision.*rises/, /Mina Kim We decided/]);
  await expect(answer).toContainText("Writing an answer");
  await expect(results).toContainText("Found by words alone");
  model.release();
  await expect(answer).toContainText("It goes up to <b>90</b> euros.");
  await expectAccessible(tab.page, "en", "an answer");

  await answer.getByRole("link", { name: "Catalogue 0:01" }).click();
  await expect(line(tab, "ninety euros")).toBeFocused();
  await tab.page.goBack();
  await expect(answer).toContainText("It goes up");

  await results.getByLabel("Look in").selectOption("Decisions");
  await expect(passages).toHaveText([/rises/]);
  await expect(answer).toBeHidden();
  await results.getByLabel("To", { exact: true }).fill("2020-01-01");
  await expect(results).toContainText("Nothing found");
});

test("a meeting that is running is asked what was missed", async ({ laptop, model }) => {
  model.release();
  laptop.play(inRoom(silence(1000), speech(SENTENCES[0]), silence(120_000)));
  const tab = await laptop.open();
  await tab.start();
  const card = tab.region("Ask about this meeting");
  await card.getByRole("button", { name: "What did I miss?" }).click();
  await expect(card.getByRole("listitem").first()).toContainText(SENTENCES[0]);
  // The stand-in's figure is in no passage.
  await expect(tab.region("Answer")).toContainText("Not found in your meetings.");
  await expectAccessible(tab.page, "en", "asking in a meeting");

  await card.getByRole("searchbox").fill("Whose budgets are small?");
  await card.getByRole("searchbox").press("Enter");
  await expect(card.locator("mark").first()).toHaveText("budget");
  await card
    .getByRole("button", { name: /in the transcript/ })
    .first()
    .click();
  await expect(tab.transcript.locator(".row:focus")).toContainText(SENTENCES[0]);
});
