export { expect } from "@playwright/test";
export { audit } from "./audit.ts";
export { Chromium } from "./chromium.ts";
export { Device } from "./device.ts";
export { test } from "./fixtures.ts";
export { answerWith, type Fault, Network, offline } from "./network.ts";
export { ACCOUNT, BINARY, LABELLING, SETTINGS, Server } from "./server.ts";
export * from "./sound.ts";
export type { Tab } from "./tab.ts";
