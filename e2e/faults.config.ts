import { defineConfig } from "@playwright/test";
import base from "./playwright.config.ts";

const KILL = "browser-kill.spec.ts";
/** These transcribe, which deletes the audio, so they have no row in the table. */
const TRANSCRIBING = /crash-to-minutes|model-unavailable|silent-meeting/;

export default defineConfig(base, {
  testDir: "scenarios",
  reporter: [["dot"], ["./harness/fault-table.ts"]],
  projects: [
    { name: "kills", testMatch: KILL, repeatEach: 20 },
    { name: "others", testIgnore: [KILL, TRANSCRIBING] },
  ],
});
