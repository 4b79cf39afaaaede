import { audit, expect, lengthMs, test } from "../harness/index.ts";
import { call } from "./support/team.ts";

test("a refused chunk is set aside, and holds up nothing", async ({ server, laptop }) => {
  // The server itself refuses it, because it no longer matches its hash.
  laptop.network.fail(
    (call, forward) => forward({ ...call, body: call.body.reverse() }),
    /\/chunks\/1\?/,
  );
  const tab = await laptop.open();
  await tab.start();
  await expect(tab.alert("wasn’t accepted by the server")).toContainText("kept on this device");
  await expect.poll(async () => (await server.meeting()).duration_ms).toBeGreaterThan(3000);
  await expect(tab.transcript).toContainText("Not uploaded yet");
  await tab.pause();
  laptop.network.heal();
  await call(laptop, "PATCH", tab.path, { keep_audio_days: 9 });

  await tab.link("Review unsent audio").click();
  const downloadedMs = lengthMs(await tab.downloadUnsent());
  await tab.button("Import as a new meeting").click();
  await expect(
    tab.page.getByRole("heading", { name: "Weekly planning (recovered)" }),
  ).toBeVisible();

  await audit("Refused chunk", server, [laptop]);
  const recovered = (await server.meetings()).find(({ title }) => title.includes("recovered"));
  expect(recovered?.duration_ms).toBeCloseTo(downloadedMs, -1);
  expect(recovered?.keep_audio_days).toBe(9);
});
