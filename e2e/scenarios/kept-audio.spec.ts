import { expect, fromWav, lengthMs, spoken } from "../harness/index.ts";
import { choose, download, importFile, line } from "./support/finished-meeting.ts";
import { SENTENCES, test } from "./support/speech-service.ts";

/** Notes, each time that the audio moves, where it is and which row is marked. */
const WATCH = `window.heard = [];
  document.querySelector("audio").addEventListener("timeupdate", ({ target }) => {
    const row = document.querySelector("li[aria-current]")?.textContent;
    heard.push({ atMs: target.currentTime * 1000, row });
  })`;

test("kept audio plays, seeks, downloads and is deleted", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await choose(tab, "Account menu", "Workspace settings");
  await tab.page.getByLabel("What happens to it").selectOption("Keep it for a while");
  await tab.region("Audio").getByRole("button", { name: "Save" }).click();
  await expect(tab.page.getByText("Saved", { exact: true })).toBeVisible();
  await tab.link("All meetings").click();
  const file = spoken(SENTENCES[0], SENTENCES[1]);
  await importFile(tab, "Call.wav", file);
  await expect(tab.page.getByText("Audio kept until")).toBeVisible();

  await tab.page.evaluate(WATCH);
  const heard = (): Promise<{ atMs: number; row: string }[]> => tab.page.evaluate("heard");
  const rows = async (): Promise<string> => (await heard()).map(({ row }) => row).join();
  const playFrom = (text: RegExp): Promise<void> =>
    line(tab, text).getByRole("button", { name: "play from here" }).click();

  const secondMs = (await server.timeline()).rows.at(-1)?.start_ms ?? Number.NaN;
  await playFrom(/report/i);
  await expect.poll(async () => (await heard()).at(-1)?.atMs ?? 0).toBeGreaterThan(secondMs + 500);
  expect(await rows()).not.toMatch(/budget/i);
  expect((await heard())[0]?.atMs).toBeGreaterThanOrEqual(secondMs - 1);

  await playFrom(/budget/i);
  await expect.poll(rows).toMatch(/report.*budget.*report/i);

  const { content } = await download(tab, "More for the audio", "Download the audio");
  expect(lengthMs(fromWav(content))).toBeCloseTo(lengthMs(fromWav(file)), -1);
  await choose(tab, "More for the audio", "Delete the audio now");
  await tab.button("Delete audio").click();
  await expect(tab.region("Audio")).toBeHidden();
  await expect.poll(() => server.audioFiles()).toEqual([]);
});
