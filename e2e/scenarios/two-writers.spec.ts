import { randomUUID } from "node:crypto";
import { expect, test } from "../harness/index.ts";
import { line } from "./support/afterwards.ts";
import { addMeeting, call, confirm, pick } from "./support/team.ts";

const CLASH = "changed elsewhere while you were editing";

test("saved settings are merged with another owner's, or warn of them", async ({ laptop }) => {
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
});

test("a title or a note that was changed elsewhere is shown first", async ({ laptop }) => {
  const meeting = await addMeeting(laptop, "Weekly planning");
  const note = `${meeting}/notes/${randomUUID()}`;
  await call(laptop, "PUT", note, { text: "Budget" });
  const tab = await laptop.open(meeting);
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
