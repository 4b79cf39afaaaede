/** What a test sets up through the API. A meeting's path is also the address of its page. */

import { createHash, randomUUID } from "node:crypto";
import { expect } from "vitest";
import type { Browser } from "./browser.tsx";

export const COLLEAGUE = { email: "colleague@example.com", password: "another long password" };

export async function firstWorkspace(browser: Browser): Promise<string> {
  return `/workspaces/${(await browser.call("GET", "/me")).workspaces[0].id}`;
}

export async function keepAudio(browser: Browser): Promise<void> {
  await browser.call("PATCH", await firstWorkspace(browser), { keep_audio_days: 30 });
}

/** It has no audio. */
export async function addMeeting(browser: Browser, title: string): Promise<string> {
  const meeting = `/meetings/${randomUUID()}`;
  await browser.call("PUT", meeting, { title, language: "en", backlog: true });
  return meeting;
}

/** It has no audio, and empty minutes. */
export async function addFinishedMeeting(browser: Browser, title: string): Promise<string> {
  const meeting = await addMeeting(browser, title);
  await browser.call("POST", `${meeting}/end`, {});
  await expect.poll(() => browser.call("GET", meeting)).toMatchObject({ state: "done" });
  return meeting;
}

/** The server goes on to transcribe it. */
export async function importMeeting(
  browser: Browser,
  file: Buffer,
  title = "Call",
): Promise<string> {
  const meeting = await addMeeting(browser, title);
  const announced = { name: "Call.wav", bytes: file.length };
  const { part_bytes: size } = await browser.call("PUT", `${meeting}/import`, announced);
  for (let index = 0; index * size < file.length; index += 1) {
    const part = file.subarray(index * size, (index + 1) * size);
    const sha256 = createHash("sha256").update(part).digest("hex");
    await browser.call("PUT", `${meeting}/import/parts/${index}?sha256=${sha256}`, part);
  }
  await browser.call("POST", `${meeting}/import/complete`);
  return meeting;
}
