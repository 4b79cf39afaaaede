/** A language model is too large for these tests, so they put its states into real answers. */

import { expect } from "vitest";
import { addFinishedMeeting } from "./support/api.ts";
import { amending } from "./support/browser.tsx";
import { testWithWorkers } from "./support/fixtures.ts";
import { expectText, find, returnToPage } from "./support/page.ts";

testWithWorkers(
  "the card shows how far the model is, or why it wrote nothing",
  async ({ owner }) => {
    const meeting = await addFinishedMeeting(owner, "Call");
    await owner.open(meeting);
    const card = await find("region", "Minutes");
    expect(card).not.toHaveTextContent("AI");

    const show = (percent: number | null, failure: string | null, status = {}): void => {
      owner.fail(
        amending({ [meeting]: { model_minutes: { percent, failure } }, "/status": status }),
      );
      returnToPage();
    };
    show(0, null, { minutes_download: { model: "Qwen", bytes: 2_500_000_000, percent: 12 } });
    await expectText("Qwen (2.5 GB)", card);
    expect(await find("progressbar", "Language model download")).toHaveAttribute("value", "0.12");

    show(40, null);
    await expectText("AI is writing", card);
    await expect.poll(() => card.querySelector("progress")?.getAttribute("value")).toBe("0.4");
    await find("button", "Edit the minutes");

    show(null, "no_program");
    await expectText("installs llama.cpp", card);
    expect(card.querySelector("progress")).toBeNull();
  },
);
