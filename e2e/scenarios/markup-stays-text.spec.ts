import { expect, inRoom, lengthMs, silence, speech, test } from "../harness/index.ts";
import { correct, line, TEXT, TRANSCRIBING } from "./support/afterwards.ts";

const markup = (place: string): string =>
  `<b>${place}</b> <img src=x> &amp; {{time}} $t(name) marker`;

test.use({ settings: TRANSCRIBING });

test("markup in a title, note, row or the minutes stays text", async ({ server, laptop }) => {
  test.slow();
  await server.modelReady();
  const words = speech("Today we are talking about the budget.");
  laptop.play(inRoom(silence(1000), words, silence(60_000)));
  const tab = await laptop.open();
  await tab.start(markup("title"));
  await tab.page.getByRole("textbox", { name: "Note" }).fill(markup("note"));
  await tab.button("Add the note").click();
  await tab.end({ afterMs: 1000 + lengthMs(words) });
  await tab.button("Edit the minutes").click(TEXT);
  await tab.button("Add a question").click();
  await tab.page.keyboard.insertText(markup("question"));
  await tab.button("Save").click();
  await expect(tab.region("Open questions")).toContainText(markup("question"));
  await correct(tab, line(tab, /budget/i), markup("row"));

  await tab.page.reload();
  const elements = tab.page.getByRole("main").locator("b, img");
  await expect(tab.page.getByRole("heading", { level: 1 })).toHaveText(markup("title"));
  await expect(tab.transcript).toContainText(markup("note"));
  await expect(tab.transcript).toContainText(markup("row"));
  await expect(elements).toHaveCount(0);

  await tab.link("All meetings").click();
  await tab.page.getByRole("searchbox").fill("<b> marker");
  for (const place of ["title", "note", "row", "question"]) {
    await expect(tab.region("Search results")).toContainText(markup(place));
  }
  await expect(elements).toHaveCount(0);
});
