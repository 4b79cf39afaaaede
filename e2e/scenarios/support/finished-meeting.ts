/** What the scenarios about a finished meeting do to the app. */

import { buffer } from "node:stream/consumers";
import { expect, type Locator } from "@playwright/test";
import type { Tab } from "../../harness/index.ts";

const TEXT = { timeout: 90_000 };

export async function chooseFile(tab: Tab, name: string, content: Buffer): Promise<void> {
  const chooser = tab.page.waitForEvent("filechooser");
  await tab.button("Import a file").click();
  await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer: content });
}

/** Ends on the meeting's page, with its minutes. */
export async function importFile(tab: Tab, name: string, content: Buffer): Promise<void> {
  await chooseFile(tab, name, content);
  await tab.page.getByRole("dialog").getByLabel("Meeting language").selectOption("English");
  await tab.button("Import").click();
  await expect(tab.region("Minutes")).toBeVisible(TEXT);
}

export function line(tab: Tab, text: string | RegExp): Locator {
  return tab.transcript.getByRole("listitem").filter({ hasText: text });
}

export async function correct(tab: Tab, row: Locator, text: string): Promise<void> {
  await row.getByRole("button", { name: "Correct this line" }).click();
  const box = tab.page.getByRole("textbox", { name: "What was said" });
  await box.fill(text);
  await box.press("Enter");
  await expect(box).toBeHidden();
}

export async function choose(tab: Tab, menu: string, item: string): Promise<void> {
  await tab.button(menu).click();
  await tab.page.getByRole("menuitem", { name: item }).click();
}

export async function download(
  tab: Tab,
  menu: string,
  item: string,
): Promise<{ name: string; content: Buffer }> {
  const started = tab.page.waitForEvent("download");
  await choose(tab, menu, item);
  const file = await started;
  return { name: file.suggestedFilename(), content: await buffer(await file.createReadStream()) };
}
