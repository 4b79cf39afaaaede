import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const support = (name: string): string =>
  fileURLToPath(new URL(`test/support/${name}`, import.meta.url));

export default defineConfig({
  test: {
    // The pages mostly wait for the server, so files run side by side even on two cores.
    maxWorkers: 3,
    projects: [
      { test: { name: "units", include: ["src/**/*.test.ts"] } },
      {
        resolve: { alias: [{ find: /^@ieum\/recorder$/, replacement: support("recorder.ts") }] },
        test: {
          name: "components",
          include: ["test/*.test.ts"],
          environment: support("environment.ts"),
          // Each page loads the app's own modules anew. Loading React for each file would be waste.
          isolate: false,
          restoreMocks: true,
          unstubEnvs: true,
          unstubGlobals: true,
          // Only so that a hang ends.
          testTimeout: 180_000,
          expect: { poll: { timeout: 60_000 } },
        },
      },
    ],
  },
});
