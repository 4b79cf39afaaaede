import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { SETTINGS } from "@ieum/e2e/server";
import { expect } from "vitest";
import { addFinishedMeeting, firstWorkspace } from "./support/api.ts";
import { testWithWorkers } from "./support/fixtures.ts";
import { expectText, field, fill, find, pick, press, select } from "./support/page.ts";

const test = testWithWorkers.extend<{
  chat: { origin: string; posts: unknown[] };
  settings: typeof SETTINGS;
}>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads the fixtures needed from it
  async chat({}, use) {
    const posts: unknown[] = [];
    const server = createServer(async (request, response) => {
      if (request.url === "/hooks/s3cret") posts.push(await json(request));
      else response.statusCode = 404;
      response.end();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    await use({ origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, posts });
    server.close();
  },
  settings: ({ service, chat }, use) =>
    use({ ...SETTINGS, ...service.settings, "webhook-origins": chat.origin }),
});

test("a chat is connected and tested, and minutes are posted to it by hand", async ({
  owner,
  chat,
}) => {
  const meeting = await addFinishedMeeting(owner, "Planning");
  await owner.open(await firstWorkspace(owner));
  const section = await find("region", "Chat and webhook");
  await select("What to send", "The minutes, to a chat");
  for (const [path, outcome] of [
    ["wrong", "The other side refused it"],
    ["s3cret", "The test arrived"],
  ] as const) {
    await fill("Address", `${chat.origin}/hooks/${path}`);
    await press("Save", section);
    await expect.poll(async () => (await field("Address")).value).not.toContain(path);
    await press("Send a test");
    await expectText(outcome);
  }

  await owner.open(meeting);
  await pick("Meeting actions", "Share");
  await press("Post the minutes to the chat");
  await expectText("Posted to the chat");
  expect(chat.posts).toEqual([
    { text: expect.stringContaining("test") },
    { text: expect.stringContaining("*Planning*") },
  ]);
});
