import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "@playwright/test";
import base from "./playwright.config.ts";

const KILL = "**/browser-kill.spec.ts";
const FOLDER = new URL("scenarios/", import.meta.url);
/** These have no row in the table. */
const UNAUDITED = readdirSync(FOLDER)
  .filter((name) => name.endsWith(".spec.ts"))
  .filter((name) => !readFileSync(new URL(name, FOLDER), "utf8").includes("audit("));

export default defineConfig<{ fullBrowser: boolean }>(base, {
  testDir: "scenarios",
  reporter: [["dot"], ["./harness/fault-table.ts"]],
  workers: 2,
  use: { fullBrowser: true },
  metadata: { crashCostMs: 500 },
  projects: [
    { name: "kills", testMatch: KILL, repeatEach: 20 },
    { name: "others", testIgnore: [KILL, ...UNAUDITED] },
  ],
});
