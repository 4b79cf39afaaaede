// Takes the pictures of the READMEs and the guides, by recording an invented meeting in the real
// app. `make pictures` runs it; the test suite does not.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Locator, Page } from "@playwright/test";
import {
  ACCOUNT,
  type Device,
  expect,
  inRoom,
  LABELLING,
  offline,
  silence,
  speech,
  test,
} from "../harness/index.ts";
import { LABELS, type Language, LINES, PEOPLE, TYPED } from "./meeting.ts";
import { startStandIn } from "./stand-in.ts";

const DOCS = new URL("../../docs/", import.meta.url);
/** Long enough that each line is sent to the service by itself. */
const PAUSE_MS = 1600;

for (const language of ["en", "ko"] as const) {
  test(`pictures in ${language}`, async ({ server, newDevice }) => {
    const [labels, typed] = [LABELS[language], TYPED[language]];
    const suffix = language === "en" ? ".png" : `.${language}.png`;
    await server.kill();
    const quickly = { "chunk-length": "1s", "unsaved-warning": "8s" };
    await server.start({ ...(await startStandIn(language)), ...LABELLING, ...quickly });

    const laptop = await newDevice({ witnessed: false });
    const talk = LINES.flatMap(({ en, by }) => [speech(en, by.voice), silence(PAUSE_MS)]);
    laptop.play(inRoom(silence(1000), ...talk, silence(200_000)));
    const page = await openApp(laptop, language);
    const button = (name: string): Locator => page.getByRole("button", { name, exact: true });
    const textbox = (name: string): Locator => page.getByRole("textbox", { name, exact: true });
    const heard = (line: number): Promise<void> =>
      expect(page.getByText(LINES[line]?.[language] ?? "")).toBeVisible();

    await textbox(labels.title).fill(typed.title);
    await page.getByLabel(labels.language).selectOption(language);
    await save(page, `pictures/start${suffix}`, 590);
    await button(labels.start).click();

    await heard(1);
    await textbox(labels.note).fill(typed.note);
    await textbox(labels.note).press("Enter");
    await heard(4);
    for (const [index, person] of PEOPLE.entries()) {
      await page
        .getByRole("button", { name: `${labels.speaker} ${index + 1}` })
        .first()
        .click();
      await textbox(labels.name).fill(person[language]);
      await textbox(labels.name).press("Enter");
      await expect(page.getByRole("dialog")).toBeHidden();
    }
    await expect(page.locator(".speaker-label").nth(2)).toBeVisible();
    await expect(page.getByText(labels.noteAdded)).toBeHidden();
    await save(page, `screenshot${suffix}`);

    await expect(page.locator(".speaker-label").nth(3)).toBeVisible();
    laptop.network.fail(offline);
    await expect(page.getByText(labels.unsaved).first()).toBeVisible();
    await save(page, `pictures/offline${suffix}`);
    laptop.network.heal();
    await expect(page.getByText(labels.unsaved)).toHaveCount(0);

    await button(labels.end).click();
    await save(page.getByRole("dialog"), `pictures/end${suffix}`);
    await button(labels.confirmEnd).click();
    await expect(page.getByText(labels.onlyUnclearKept)).toBeVisible();
    await page.setViewportSize({ width: 1120, height: 1200 });
    await save(page, `pictures/minutes${suffix}`);
  });
}

/** Logged in, under a name and in a workspace that has one. */
async function openApp(device: Device, language: Language): Promise<Page> {
  const browser = device.context.browser();
  if (!browser) throw new Error("The device has no browser");
  const page = await browser.newPage({
    baseURL: device.network.origin,
    locale: language,
    permissions: ["microphone", "notifications"],
    viewport: { width: 1120, height: 880 },
    deviceScaleFactor: 1.5,
  });
  const api = page.request;
  await expect(await api.post("/api/v1/session", { data: ACCOUNT })).toBeOK();
  const me = await api.patch("/api/v1/me", { data: { name: PEOPLE[0][language] } });
  const [{ id }] = (await me.json()).workspaces;
  const data = { name: TYPED[language].workspace };
  await expect(await api.patch(`/api/v1/workspaces/${id}`, { data })).toBeOK();
  await page.goto("/");
  return page;
}

/** With a palette of 256 colours, which makes the file much smaller. */
async function save(subject: Page | Locator, path: string, height?: number): Promise<void> {
  const page = "page" in subject ? subject.page() : subject;
  await page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur());
  await page.mouse.move(0, 0);
  const clip = height ? { clip: { x: 0, y: 0, width: 1120, height } } : {};
  const input = await subject.screenshot({ animations: "disabled", ...clip });
  const palette = "split[a][b];[a]palettegen[colours];[b][colours]paletteuse=dither=none";
  const file = fileURLToPath(new URL(path, DOCS));
  execFileSync("ffmpeg", ["-v", "error", "-y", "-i", "-", "-vf", palette, file], { input });
}
