import { captureUrl } from "../engine/client.ts";
import type { Recording } from "../state.ts";

/**
 * Tells the server, so that another window can resume at once, and the next load, in case the
 * server did not hear. Both are hints: recovery sends the audio and the figures.
 */
export function announceLeaving(userId: string, recording: Recording): void {
  navigator.sendBeacon(`${captureUrl(recording)}/close`, JSON.stringify({ reason: "left" }));
  try {
    localStorage.setItem(storageKey(userId), recording.captureId);
  } catch {
    // Without storage the gap shows as an interruption instead of a pause.
  }
}

export function lastLeftCapture(userId: string): string | undefined {
  try {
    return localStorage.getItem(storageKey(userId)) ?? undefined;
  } catch {
    return undefined;
  }
}

function storageKey(userId: string): string {
  return `ieum-left-${userId}`;
}
