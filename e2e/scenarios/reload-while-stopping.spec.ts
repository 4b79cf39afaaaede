import { expect, test } from "../harness/index.ts";
import { readEntries } from "../harness/outbox.ts";
import type { Tab } from "../harness/tab.ts";

/**
 * A stop waits a moment for the last audio. With the worker's timers off that moment never passes,
 * so the reload falls within it on a machine of any speed.
 */
async function pressAndReload(tab: Tab, button: string, saved: Record<string, unknown>) {
  const worker = tab.page.workers().at(-1);
  if (!worker) throw new Error("The page has no worker");
  await worker.evaluate("void (globalThis.setTimeout = () => 0)");
  await tab.button(button).click();
  await expect.poll(() => readEntries(tab.page)).toContainEqual(expect.objectContaining(saved));
  await tab.page.reload();
}

test("a pause and an End stand if a reload follows at once", async ({ server, laptop }) => {
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(1000);
  await pressAndReload(tab, "Pause", { askedToStop: true, closed: false });
  await laptop.settle();
  await expect(tab.status).toHaveText("Paused");
  await expect(tab.alert("Recording stopped")).toBeHidden();
  expect(await server.meeting()).toMatchObject({ state: "paused", interrupted: false });

  await tab.resume();
  await tab.hear(1000);
  await tab.button("End").click();
  await pressAndReload(tab, "End meeting", { kind: "end" });
  await expect.poll(async () => (await server.meeting()).ended_at).not.toBeNull();
  await expect(tab.alert("Recording stopped")).toBeHidden();
});
