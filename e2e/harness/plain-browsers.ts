/** Browsers for Puppeteer, which drives a stock Firefox and lets a tab be hidden. */

import { join } from "node:path";
import type { Browser } from "puppeteer-core";
import { Chromium, LITTLE_MOTION } from "./chromium.ts";
import { findProgram } from "./program.ts";
import type { Room } from "./room.ts";

export interface PlainBrowser {
  readonly browser: Browser;
  onMicrophoneOpens(): void;
  stop(): Promise<void>;
}

/** Few scenarios need it, and it is slow to load. */
const puppeteer = () => import("puppeteer-core");

export async function launchChromium(folder: string): Promise<PlainBrowser> {
  const chromium = new Chromium(join(folder, "chromium"), {
    flags: [LITTLE_MOTION, "--use-fake-ui-for-media-stream"],
  });
  const browser = await (await puppeteer()).connect({ browserWSEndpoint: await chromium.start() });
  return { browser, onMicrophoneOpens: () => chromium.play(), stop: () => chromium.kill() };
}

export async function launchFirefox(folder: string, room: Room): Promise<PlainBrowser> {
  const browser = await (await puppeteer()).launch({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    userDataDir: join(folder, "firefox"),
    env: room.env,
    timeout: 90_000,
    extraPrefsFirefox: {
      "media.navigator.permission.disabled": true,
      // It captures nothing while it asks whether to leave, which would count against a reload.
      "dom.disable_beforeunload": true,
      "ui.prefersReducedMotion": 1,
      "dom.ipc.processPrelaunch.enabled": false,
      "browser.newtab.preload": false,
    },
  });
  return { browser, onMicrophoneOpens: () => room.fillWithNoise(), stop: () => browser.close() };
}
