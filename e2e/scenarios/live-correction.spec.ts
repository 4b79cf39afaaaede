import { type Device, expect, type Fault, spoken, type Tab } from "../harness/index.ts";
import { correct, importFile, line } from "./support/finished-meeting.ts";
import { SENTENCES, test } from "./support/speech-service.ts";
import { call } from "./support/team.ts";

/** `forward` waits for an answer's end, and a stream has none. */
const buffering: Fault = (request, forward) => forward(request);

async function openWithoutPolling(device: Device, url: string): Promise<Tab> {
  const tab = await device.open("about:blank");
  await tab.page.addInitScript("setInterval = () => 0");
  await tab.page.goto(url);
  return tab;
}

const rows = (tab: Tab) => tab.transcript.getByRole("listitem");

test("a correction reaches viewers by the event stream, or by polling if a proxy buffers", async ({
  server,
  laptop,
}) => {
  // The device's own network buffers the stream. Tabs at the server's address go past it.
  laptop.network.fail(buffering, /\/events$/);
  const editor = await laptop.open(server.url);
  await importFile(editor, "Call.wav", spoken(SENTENCES[0], SENTENCES[2]));
  const meeting = editor.path;
  const streaming = await openWithoutPolling(laptop, server.url + meeting);
  const withNeither = await openWithoutPolling(laptop, laptop.network.origin + meeting);
  await expect(line(withNeither, "Friday")).toBeVisible();
  const polling = await laptop.open(meeting);
  for (const viewer of [streaming, polling]) await expect(line(viewer, "Friday")).toBeVisible();

  // Twice, since the fetch that follows the stream's opening might bring the first correction.
  await correct(editor, line(editor, "Friday"), "We release on Monday.");
  await expect(line(streaming, "Monday")).toBeVisible();
  await correct(editor, line(editor, "budget"), "The budget is enough.");
  for (const viewer of [streaming, polling]) {
    await expect(rows(viewer)).toHaveText([/The budget is enough/, /We release on Monday/]);
  }
  expect(laptop.network.struck).toContain(`/api/v1${meeting}/events`);
  // This tab would have polled before the last one did. So polling really is off, and only the
  // stream can have told `streaming`.
  await expect(rows(withNeither)).toHaveText([/The budget is too small/, /on Friday/]);

  await call(laptop, "DELETE", meeting);
  const heading = streaming.page.getByRole("heading", { level: 1 });
  await expect(heading).toHaveText("There’s nothing here");
});
