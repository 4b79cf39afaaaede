/** The page's side of the desktop app. In a browser it does nothing. */

import { createSignal } from "../ui/signal.ts";

interface Shell {
  core: { invoke(command: "set_recording", args: { recording: boolean }): Promise<boolean> };
}

/** The desktop app is recording, and the system would not promise to stay awake. */
export const maySleep = createSignal(false);

let told = Promise.resolve();

/** Tells the desktop app whether the page records. Calls run in order, so the last one counts. */
export function tellDesktop(recording: boolean): void {
  const shell = (globalThis as { __TAURI__?: Shell }).__TAURI__;
  if (!shell) return;
  told = told
    .then(() => shell.core.invoke("set_recording", { recording }))
    .catch(() => false)
    .then((awake) => maySleep.set(recording && !awake));
}
