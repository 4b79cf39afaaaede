import { expect, spoken } from "../harness/index.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { correct, importFile, line } from "./support/finished-meeting.ts";
import { SENTENCES, test } from "./support/speech-service.ts";
import { call } from "./support/team.ts";

test("a corrected name is replaced throughout, and added to the vocabulary", async ({
  laptop,
  service,
}) => {
  service.write = (sentence) => sentence.replace(/the (?=budget|product)/i, "Jon's ");
  const tab = await laptop.open();
  await importFile(tab, "Call.wav", spoken(SENTENCES[0], SENTENCES[2]));
  await call(laptop, "PATCH", tab.path, { private: true });
  await expect(tab.region("Decisions")).toContainText("Jon's product");

  const row = line(tab, "budget");
  await correct(tab, row, "John's budget is too small.");
  await expect(row).toContainText("Everyone in the workspace can see the vocabulary.");
  await expectAccessible(tab.page, "en", "the offer to replace a name");
  await row.getByRole("button", { name: /^Replace \d more ‘Jon’ with ‘John’$/ }).click();
  await expect(line(tab, "Friday")).toContainText("John's product");
  await expect(tab.region("Decisions")).toContainText("John's product");
  await expect(tab.region("Minutes")).not.toContainText("Jon's");

  await tab.button("Add to the vocabulary").click();
  await expect(row.getByRole("status")).toBeHidden();
  await expect(row.getByRole("button", { name: "Correct this line" })).toBeFocused();
  expect((await call(laptop, "GET", "/me")).workspaces[0].vocabulary).toEqual(["John"]);
});
