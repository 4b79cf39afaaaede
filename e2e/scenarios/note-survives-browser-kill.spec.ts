import { expect, offline, test } from "../harness/index.ts";
import { line } from "./support/finished-meeting.ts";

const NOTE = "Ask about the 예산";

test("a note typed offline survives a killed browser, and keeps its time", async ({ laptop }) => {
  const before = await laptop.open();
  await before.cached();
  laptop.network.fail(offline);
  await before.start();
  await before.hear(3000);
  await before.page.getByRole("textbox", { name: "Note" }).fill(NOTE);
  await before.button("Add the note").click();
  await expect(before.page.getByText("Note added")).toBeVisible();
  await expect(line(before, NOTE)).toContainText("Waiting on this device");
  const seconds = async (text: Promise<string>): Promise<number> =>
    Number(/^0:(\d+)/.exec(await text)?.[1]);
  const typedAt = await seconds(line(before, NOTE).innerText());
  // So that a note placed when it arrives, at the end, would show.
  await before.hear(4000);
  await laptop.crash(before);

  laptop.network.heal();
  const after = await laptop.open();
  await after.link("Weekly planning").click();
  await laptop.settle();
  await after.page.reload();
  await expect(line(after, NOTE).getByRole("button", { name: "Edit this note" })).toBeVisible();
  expect(typedAt).toBeGreaterThanOrEqual(2);
  expect(Math.abs((await seconds(line(after, NOTE).innerText())) - typedAt)).toBeLessThanOrEqual(2);
});
