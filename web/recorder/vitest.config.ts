import { defineConfig } from "vitest/config";

// The tests run on a fake clock, so the time limit is only there to end one that hangs.
export default defineConfig({ test: { isolate: false, testTimeout: 60_000 } });
