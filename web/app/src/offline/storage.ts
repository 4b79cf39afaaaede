/** What the app keeps in this browser between loads. Audio is the recorder's business. */

import type { Config, Me, Meeting } from "../api/types.ts";

interface Stored {
  config: Config;
  user: Me;
  /** The server has said that `user` is logged out. */
  loginEnded: boolean;
  meetings: { userId: string; meetings: Meeting[] };
  language: "en" | "ko";
  theme: "system" | "light" | "dark";
  microphone: string;
  /** By user and meeting, the fingerprints of the files whose upload is unfinished. */
  imports: Record<string, Record<string, string>>;
  workspace: string;
  /** Its token, while the browser is away at the identity provider. */
  invitation: string;
}

/** `sessionStorage` is one tab's own. */
type Area = "localStorage" | "sessionStorage";

const PREFIX = "ieum.v1.";

/** Storage may be blocked or full. The app then works as on a first visit. */
export function load<K extends keyof Stored>(
  key: K,
  area: Area = "localStorage",
): Stored[K] | undefined {
  try {
    return JSON.parse(globalThis[area].getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Saving `undefined` removes the key. */
export function save<K extends keyof Stored>(
  key: K,
  value: Stored[K] | undefined,
  area: Area = "localStorage",
): void {
  try {
    if (value === undefined) globalThis[area].removeItem(PREFIX + key);
    else globalThis[area].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Nothing here is the only copy.
  }
}
