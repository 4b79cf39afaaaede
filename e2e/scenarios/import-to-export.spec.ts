import { execFileSync } from "node:child_process";
import { expect, spoken } from "../harness/index.ts";
import { correct, download, importFile, line } from "./support/finished-meeting.ts";
import { SENTENCES, test } from "./support/speech-service.ts";

const CORRECTED = "오늘은 예산과 배포를 이야기합니다.";

test("an imported file is corrected, searched, cited and exported", async ({ laptop }) => {
  const tab = await laptop.open();
  await importFile(tab, "주간 회의.wav", spoken(SENTENCES[0], SENTENCES[2]));
  await correct(tab, line(tab, /budget/i), CORRECTED);

  await tab.link("All meetings").click();
  await tab.page.getByRole("searchbox").fill("배포");
  await expect(tab.link(CORRECTED).locator("mark")).toHaveText("배포");
  await tab.link(CORRECTED).click();
  await expect(line(tab, CORRECTED)).toBeFocused();

  await tab
    .region("Decisions")
    .getByRole("button", { name: /in the transcript/ })
    .last()
    .click();
  await expect(line(tab, /Friday/i)).toBeFocused();

  for (const [item, format] of [
    ["SRT", "srt"],
    ["WebVTT", "webvtt"],
  ] as const) {
    const { name, content } = await download(tab, "Export", item);
    expect(name).toContain("주간 회의");
    const args = ["-v", "error", "-f", format, "-i", "-", "-f", "ass", "-"];
    const read = execFileSync("ffmpeg", args, { input: content, encoding: "utf8" });
    expect(read.match(/^Dialogue: .*/gm)).toEqual([
      expect.stringContaining(CORRECTED),
      expect.stringMatching(/^Dialogue: 0,0:00:0[3-6].*Friday/i),
    ]);
  }
});
