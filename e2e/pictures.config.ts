import { defineConfig } from "@playwright/test";
import base from "./playwright.config.ts";

export default defineConfig(base, { testDir: "pictures", testMatch: "take.ts", workers: 1 });
