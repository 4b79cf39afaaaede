import type { Locator } from "@playwright/test";
import { expect, offline, silence, test } from "../harness/index.ts";

const SCREENS = [
  { width: 360, height: 640 },
  { width: 640, height: 360 },
  { width: 915, height: 412 },
  { width: 1280, height: 640 },
];
const ALARMS = ["No sound from the microphone", "not being saved", "Recording stops in about"];
const TITLE = "A title that goes on and on, as somebody pasted the whole agenda. ".repeat(4);

test.use({ settings: { "silent-input": "1s", "max-recording": "20m", "limit-warning": "20m" } });

/** All of it is on the screen, with nothing over it. */
async function expectInSight(element: Locator): Promise<void> {
  await expect(element).toBeInViewport({ ratio: 0.99 });
  const isOnTop = await element.evaluate((one) => {
    const { left, right, top, bottom } = one.getBoundingClientRect();
    const at = (y: number): Element | null => document.elementFromPoint((left + right) / 2, y);
    return one.contains(at(top + 2)) && one.contains(at(bottom - 2));
  });
  expect(isOnTop, `nothing covers ${element}`).toBe(true);
}

test("three alarms and a long title leave the status, Pause and End in sight", async ({
  phone,
}, info) => {
  phone.play(silence(1000));
  const tab = await phone.open();
  await tab.start(TITLE.slice(0, 200));
  phone.network.fail(offline);
  for (const alarm of ALARMS) await expect(tab.alert(alarm)).toBeVisible();

  for (const screen of SCREENS) {
    await tab.page.setViewportSize(screen);
    await tab.page.screenshot({ path: info.outputPath(`${screen.width}.png`) });
    const alarms = ALARMS.map((alarm) => tab.alert(alarm));
    for (const element of [...alarms, tab.status, tab.button("Pause"), tab.button("End")]) {
      await expectInSight(element);
    }
  }

  await tab.page.setViewportSize({ width: 360, height: 640 });
  await tab.alert("not being saved").getByRole("button", { name: "Details" }).click();
  await tab.page.screenshot({ path: info.outputPath("unfolded.png") });
  for (const name of ["Retry now", "Pause", "End"]) await expectInSight(tab.button(name));
});
