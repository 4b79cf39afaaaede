import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "../../harness/index.ts";
import { launchFirefox, type PlainBrowser } from "../../harness/plain-browsers.ts";
import { PlainTab } from "../../harness/plain-tab.ts";
import { Room } from "../../harness/room.ts";

/**
 * Firefox is slow to start, so the tests of the calling file take turns in one. Each has its own
 * server, and so its own origin and storage. Firefox hears `room`, as it cannot hear a file.
 */
export function testInOneFirefox() {
  let folder: string;
  let room: Room;
  let browser: PlainBrowser;

  base.describe.configure({ mode: "default" });
  base.beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), "ieum-firefox-"));
    room = await Room.start(folder);
    browser = await launchFirefox(folder, room);
  });
  base.afterEach(() => room.hush());
  base.afterAll(async () => {
    await browser?.stop();
    await room?.stop();
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  });

  return base.extend<{ firefox: PlainTab }>({
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures needed from it
    room: ({}, use) => use(room),
    firefox: ({ server }, use) => PlainTab.during(browser, server, use),
  });
}
