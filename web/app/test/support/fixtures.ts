import "@testing-library/jest-dom/vitest";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ACCOUNT, SETTINGS, Server, type Settings } from "@ieum/e2e/server";
import { SpeechService } from "@ieum/e2e/speech-service";
import { test as base } from "vitest";
import { Browser, closePage } from "./browser.tsx";

interface Fixtures {
  folder: string;
  settings: Settings;
  /** A real one, with one account. */
  server: Server;
  /** Logged in to that account, with no page open yet. */
  owner: Browser;
}

/** Its server has no workers, so a meeting that ends gets no transcript or minutes. */
export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads the fixtures needed from it
  async folder({}, use) {
    const folder = await mkdtemp(join(tmpdir(), "ieum-app-"));
    await use(folder);
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  },

  settings: SETTINGS,

  async server({ folder, settings }, use) {
    const server = new Server(join(folder, "data"), null);
    await server.addAccount();
    await server.start(settings);
    await use(server);
    await server.kill();
  },

  async owner({ server }, use) {
    const browser = new Browser(server);
    await browser.call("POST", "/session", ACCOUNT);
    await use(browser);
    await closePage();
  },
});

/** Its server transcribes with `service`, and writes minutes. */
export const testWithWorkers = test.extend<{ service: SpeechService; settings: Settings }>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads the fixtures needed from it
  service: ({}, use) => SpeechService.during(use),
  settings: ({ service }, use) => use({ ...SETTINGS, ...service.settings }),
});
