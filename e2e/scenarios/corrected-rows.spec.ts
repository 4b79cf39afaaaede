import { expect } from "../harness/index.ts";
import { correct, importFile, line, spoken } from "./support/afterwards.ts";
import { SENTENCES, test } from "./support/speech-service.ts";

test("a row that two tabs correct or remove loses nothing that was typed", async ({
  server,
  laptop,
}) => {
  const mine = await laptop.open();
  await importFile(mine, "Call.wav", spoken(SENTENCES[2]));
  const theirs = await laptop.open(mine.path);
  const box = mine.transcript.getByRole("textbox");
  const stored = async (): Promise<unknown> =>
    (await server.timeline()).rows.map((row) => row.kind === "speech" && row.text);

  await mine.button("Correct this line").click();
  await box.fill("Mine.");
  await correct(theirs, line(theirs, "Friday"), "Theirs.");
  await box.press("Enter");
  await expect(mine.alert("changed elsewhere while you were editing")).toBeVisible();
  await expect(mine.page.getByText("It now reads: Theirs.")).toBeVisible();
  expect(await stored()).toEqual(["Theirs."]);
  await mine.button("Save").click();
  await expect(box).toBeHidden();
  expect(await stored()).toEqual(["Mine."]);

  await theirs.page.reload();
  await correct(theirs, line(theirs, "Mine."), "");
  await expect(theirs.button("Undo")).toBeFocused();
  expect(await stored()).toEqual([]);
  await theirs.button("Undo").click();
  await expect(line(theirs, "Mine.")).toBeVisible();
  expect(await stored()).toEqual(["Mine."]);

  await mine.button("Correct this line").click();
  await box.fill("Mine again.");
  await correct(theirs, line(theirs, "Mine."), "");
  await box.press("Enter");
  await expect(mine.page.getByText("It was removed elsewhere.")).toBeVisible();
  await mine.button("Save").click();
  await expect(box).toBeHidden();
  expect(await stored()).toEqual(["Mine again."]);
});
