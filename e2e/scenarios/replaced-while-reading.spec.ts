import { createHash } from "node:crypto";
import { expect, spoken } from "../harness/index.ts";
import { importFile, line } from "./support/finished-meeting.ts";
import { SENTENCES, test } from "./support/speech-service.ts";
import { call } from "./support/team.ts";

const [BUDGET, REPORT] = SENTENCES;

/** Puts so many words before each sentence. They differ, since text that repeats itself is refused. */
function lengthened(first: string, count: number): (sentence: string) => string {
  const word = (index: number) => createHash("md5").update(`${index}`).digest("hex").slice(0, 11);
  const words = Array.from({ length: count }, (_, index) => word(index));
  return (sentence) => [first, ...words, sentence].join(" ");
}

test("a reader keeps their place when the transcript is replaced", async ({ service, laptop }) => {
  const workspace = `/workspaces/${(await call(laptop, "GET", "/me")).workspaces[0].id}`;
  await call(laptop, "PATCH", workspace, { keep_audio_days: 1 });
  const others = Array<string>(3).fill(BUDGET);
  service.write = lengthened("First", 12);
  const tab = await laptop.open();
  await importFile(tab, "Call.wav", spoken(...others, REPORT, ...others));

  // The transcript's own pane scrolls in a wide window, and the whole page in a narrow one.
  for (const [width, word, count] of [
    [1280, "Wide", 20],
    [360, "Narrow", 14],
  ] as const) {
    await tab.page.setViewportSize({ width, height: 560 });
    const row = line(tab, REPORT);
    await row.evaluate((element) => {
      element.scrollIntoView();
      // Past the margin that it leaves, so that this row is the topmost.
      for (const pane of [".transcript", "main"]) element.closest(pane)?.scrollBy(0, 80);
    });
    const top = async (): Promise<number> => (await row.boundingBox())?.y ?? Number.NaN;
    const before = await top();

    service.write = lengthened(word, count);
    await expect.poll(() => call(laptop, "GET", tab.path)).toMatchObject({ state: "done" });
    await call(laptop, "POST", `${tab.path}/transcribe`, { language: "en" });
    await expect(row).toContainText(word);
    await expect(tab.region("Transcribing again")).toBeHidden();
    await expect.poll(async () => Math.abs((await top()) - before)).toBeLessThan(3);
  }
});
