import { defineConfig } from "@playwright/test";
import base from "./playwright.config.ts";

const KILL = "**/browser-kill.spec.ts";
/** These play no noise, so they have no row in the table. */
const UNAUDITED = /crash-to-minutes|model-unavailable|silent-meeting|headset|plain-http/;

export default defineConfig(base, {
  testDir: "scenarios",
  reporter: [["dot"], ["./harness/fault-table.ts"]],
  workers: 2,
  metadata: { crashCostMs: 500 },
  projects: [
    { name: "kills", testMatch: KILL, repeatEach: 20 },
    { name: "others", testIgnore: [KILL, UNAUDITED] },
  ],
});
