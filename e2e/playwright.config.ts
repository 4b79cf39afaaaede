import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "results",
  reporter: "list",
  // Scenarios mostly wait for real time to pass, so they run side by side even on two cores.
  workers: 3,
  fullyParallel: true,
  // A scenario that passes only on the second try has found a fault.
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 180_000,
  expect: { timeout: 30_000 },
});
