import { defineConfig } from "@playwright/test";
import base from "./playwright.config.ts";

const KILLS = "browser-kill.spec.ts";

export default defineConfig(base, {
  testDir: "scenarios",
  grepInvert: /@speech/,
  reporter: [["dot"], ["./harness/fault-table.ts"]],
  projects: [
    { name: "kills", testMatch: KILLS, repeatEach: 20 },
    { name: "others", testIgnore: KILLS },
  ],
});
