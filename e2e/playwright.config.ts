import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "results",
  testIgnore: "desktop/**",
  reporter: [["list"], ["./harness/failures.ts"]],
  // Scenarios mostly wait for real time to pass, so they run side by side even on two cores. A
  // browser that records takes about a third of a core, so more of them would starve each other.
  workers: 4,
  fullyParallel: true,
  // A busy machine's writes lag, so this only tells stored frames from a lost chunk. The promised
  // 500 ms are held by faults.config.ts, and on a made-up clock by the simulation.
  metadata: { crashCostMs: 1500 },
  // A scenario that passes only on the second try has found a fault.
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 300_000,
  expect: { timeout: 60_000 },
});
