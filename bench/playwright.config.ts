import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "browser",
  outputDir: "results",
  reporter: "list",
  workers: 2,
  fullyParallel: true,
  timeout: 40 * 60_000,
  expect: { timeout: 300_000 },
});
