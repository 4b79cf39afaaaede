import type { components } from "@ieum/recorder/schema";

export type Api = components["schemas"];

/** Short, so that a schedule of half a minute can run into every one of them. */
export const DURATIONS: Api["Durations"] = {
  chunk_ms: 1500,
  poll_ms: 2000,
  lease_ms: 5000,
  sleep_after_ms: 4000,
  interrupt_after_ms: 10_000,
  max_recording_ms: 20_000,
  limit_warning_ms: 5000,
  unsaved_warning_ms: 5000,
  silent_input_ms: 5000,
  paused_retention_ms: 30_000,
  end_wait_ms: 4000,
};

/** The real date at which every schedule begins. All other times count from it. */
export const EPOCH_MS = Date.UTC(2030, 0, 1);
/** A microphone delivers its audio in blocks, and stamps each with the date at its end. */
export const LONGEST_BLOCK_MS = 125;
export const SAMPLES_PER_MS = 16;
export const BYTES_PER_MS = 2 * SAMPLES_PER_MS;

/** How far a sample may be from its real time, for network delay and drift. */
export function slackMs(positionMs: number): number {
  return 2000 + Math.floor(positionMs / 1000);
}
