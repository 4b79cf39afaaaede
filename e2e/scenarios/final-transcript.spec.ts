import { expect, inRoom, lengthMs, silence, speech, test } from "../harness/index.ts";
import { correct } from "./support/finished-meeting.ts";

/** The final model runs only on idle cores. */
const WHEN_IDLE = { timeout: 600_000 };
const TEXT = { timeout: 90_000 };
const [SAVED, TYPING] = ["Mina opens the meeting.", "Joon has the second word."];

test.use({ settings: { workers: "on", model: "tiny", "final-model": "base" } });

test("the final transcript keeps a correction, and one that is still being typed", {
  tag: "@models",
}, async ({ server, laptop }) => {
  test.slow();
  await server.modelReady();
  const sentences = [
    "Today we are talking about the budget.",
    "The customer is very happy with the new website.",
    "We decided to release the product on Friday.",
  ];
  const talk = inRoom(silence(1000), ...sentences.flatMap((it) => [speech(it), silence(3000)]));
  laptop.play(inRoom(talk, silence(120_000)));
  const tab = await laptop.open();
  await tab.page.getByLabel("Meeting language").selectOption("English");
  await tab.start();
  await tab.hear(lengthMs(talk));
  await tab.pause();

  const rows = tab.transcript.locator(".row.speech");
  await expect(rows).toHaveCount(3, TEXT);
  await correct(tab, rows.first(), SAVED);
  await rows.nth(1).getByRole("button", { name: "Correct this line" }).click();
  const box = tab.page.getByRole("textbox", { name: "What was said" });
  await box.fill(TYPING);
  expect(await server.meeting()).toMatchObject({ final_pass: { failure: null }, models: ["tiny"] });

  await tab.end();
  await expect(tab.page.getByText("Transcribed with Whisper base")).toBeVisible(WHEN_IDLE);
  await expect(tab.region("Decisions")).toContainText(/Friday/i);
  // A citation shows once the page has the row that it names, which is a new one.
  await expect(tab.region("Decisions").getByRole("button", { name: /transcript/ })).toBeVisible();
  await expect(box).toHaveValue(TYPING);
  await box.press("Enter");
  await expect(box).toBeHidden();
  await tab.page.reload();
  await expect(rows).toContainText([SAVED, TYPING, /Friday/i]);
  await expect(rows).toHaveCount(3);
});
