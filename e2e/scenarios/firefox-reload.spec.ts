import { audit, expect, test } from "../harness/index.ts";

test.use({ settings: { "chunk-length": "5s", "capture-lease": "5m" } });

test("in Firefox a reload interrupts the meeting, and it resumes", async ({ server, firefox }) => {
  await firefox.record("Start recording");
  await firefox.hear(3000);
  await firefox.reload();

  await expect.poll(firefox.text).toContain("Recording stopped");
  await firefox.record("Resume");
  await firefox.hear(1000);
  await firefox.pause();
  await audit("Firefox: reload", server, [firefox], { pageDied: true });
});
