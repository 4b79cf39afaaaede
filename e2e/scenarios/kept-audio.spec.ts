import { readFile } from "node:fs/promises";
import { expect, fromWav, lengthMs, test } from "../harness/index.ts";
import { choose, download, importFile, line, spoken, TRANSCRIBING } from "./support/afterwards.ts";
import { call } from "./support/team.ts";

/** Notes, each time that the audio moves, where it is and which row is marked. */
const WATCH = `window.heard = [];
  document.querySelector("audio").addEventListener("timeupdate", ({ target }) => {
    const row = document.querySelector("li[aria-current]")?.textContent;
    heard.push({ atMs: target.currentTime * 1000, row });
  })`;

test.use({ settings: TRANSCRIBING });

test("kept audio plays, seeks, downloads and is deleted", async ({ server, laptop }) => {
  test.slow();
  await server.modelReady();
  const tab = await laptop.open();
  await choose(tab, "Settings", "Workspace settings");
  await tab.page.getByLabel("What happens to it").selectOption("Keep it for a while");
  await tab.region("Audio").getByRole("button", { name: "Save" }).click();
  await expect(tab.page.getByText("Saved", { exact: true })).toBeVisible();
  await tab.link("All meetings").click();
  const file = spoken("Today we are talking about the budget.", "The customer is very happy.");
  await importFile(tab, "Call.wav", file);
  await expect(tab.page.getByText("Audio kept until")).toBeVisible();

  await tab.page.evaluate(WATCH);
  const heard = (): Promise<{ atMs: number; row: string }[]> => tab.page.evaluate("heard");
  const rows = async (): Promise<string> => (await heard()).map(({ row }) => row).join();
  const playFrom = (text: RegExp): Promise<void> =>
    line(tab, text).getByRole("button", { name: "play from here" }).click();

  const secondMs = (await server.timeline()).rows.at(-1)?.start_ms ?? Number.NaN;
  await playFrom(/customer/i);
  await expect.poll(async () => (await heard()).at(-1)?.atMs ?? 0).toBeGreaterThan(secondMs + 500);
  expect(await rows()).not.toMatch(/budget/i);
  expect((await heard())[0]?.atMs).toBeGreaterThanOrEqual(secondMs - 1);

  await playFrom(/budget/i);
  await expect.poll(rows).toMatch(/customer.*budget.*customer/i);

  const { content } = await download(tab, "More for the audio", "Download the audio");
  expect(lengthMs(fromWav(content))).toBeCloseTo(lengthMs(fromWav(file)), -1);
  await choose(tab, "More for the audio", "Delete the audio now");
  await tab.button("Delete audio").click();
  await expect(tab.region("Audio")).toBeHidden();
  await expect.poll(() => server.audioFiles()).toEqual([]);
});

test("audio that is kept only in part says so, downloads and is deleted", async ({
  server,
  laptop,
}) => {
  test.slow();
  await server.modelReady();
  const [{ id }] = (await call(laptop, "GET", "/me")).workspaces;
  await call(laptop, "PATCH", `/workspaces/${id}`, { keep_audio_days: 30 });
  // As the server describes a meeting whose late audio came after the rest was deleted.
  laptop.network.fail(async (request, forward) => {
    const answer = await forward(request);
    const body = answer.body.toString().replaceAll('"audio_whole":true', '"audio_whole":false');
    return { ...answer, body };
  }, /\/api\/v1\/.*meetings(\/[^/]+)?$/);
  const tab = await laptop.open();
  await importFile(tab, "Call.wav", spoken("Good morning."));
  await expect(tab.page.getByText("Audio kept in part")).toBeVisible();
  const card = tab.region("Only part of the audio is kept");
  const saved = tab.page.waitForEvent("download");
  await card.getByRole("button", { name: "Download the audio" }).click();
  expect(lengthMs(fromWav(await readFile(await (await saved).path())))).toBeGreaterThan(500);
  await card.getByRole("button", { name: "Delete the audio now" }).click();
  await tab.button("Delete audio").click();
  await expect(card).toBeHidden();
  await expect.poll(() => server.audioFiles()).toEqual([]);
});
