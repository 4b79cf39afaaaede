import { captureUrl } from "../engine/client.ts";
import type { Recording } from "../state.ts";

/**
 * Announces that a recording page is closing: to the server, so that another window can resume at
 * once, and to the next page load, so that it warns the user. Either message may be lost without
 * harm, since recovery sends the audio and closes the capture. If the user has already asked to
 * stop, there is nothing to warn of.
 */
export function announceLeaving(userId: string, recording: Recording): void {
  const reason = recording.askedToStop ? "paused" : "interrupted";
  navigator.sendBeacon(`${captureUrl(recording)}/close`, JSON.stringify({ reason }));
  if (recording.askedToStop) return;
  withStorage((storage) => storage.setItem(storageKey(userId), recording.meetingId));
}

/** The meeting that a page was recording when it was closed or reloaded. */
export function leftMeeting(userId: string): string | undefined {
  return withStorage((storage) => storage.getItem(storageKey(userId))) ?? undefined;
}

export function forgetLeftMeeting(userId: string): void {
  withStorage((storage) => storage.removeItem(storageKey(userId)));
}

function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    // The meeting still shows as interrupted.
    return undefined;
  }
}

function storageKey(userId: string): string {
  return `ieum-left-meeting-${userId}`;
}
