import { audit, expect, test } from "../harness/index.ts";

test("Firefox records, pauses and resumes", async ({ server, firefox }) => {
  for (const button of ["Start recording", "Resume"] as const) {
    await firefox.record(button);
    await firefox.hear(2000);
    await firefox.pause();
  }
  await expect.poll(firefox.text).toMatch(/Paused.*Waiting on this device\s+0:00/s);
  await audit("Firefox: pause and resume", server, [firefox]);
});
