/** The recorder's logic without the browser: for simulations, and for other sources of audio. */

export type { TimelineUpdate } from "../recorder.ts";
export type * from "../state.ts";
export type { Durations } from "../wire.ts";
export { captureUrl } from "./client.ts";
export { Engine, type EngineOptions } from "./engine.ts";
export type * from "./entries.ts";
export { MemoryStore } from "./memory-store.ts";
export type * from "./platform.ts";
