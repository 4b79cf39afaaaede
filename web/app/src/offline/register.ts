import { createSignal } from "../ui/signal.ts";
import { versionName } from "./version.ts";

/** A newer version is cached. It is for the user to reload: this page may be recording. */
export const updateReady = createSignal(false);

export function registerServiceWorker(): void {
  if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;

  // Held until the page goes, this tells newer service workers to keep this version's files.
  const version = versionName(new URL(import.meta.url).pathname);
  navigator.locks?.request(version, { mode: "shared" }, () => new Promise(() => {})).catch(ignore);

  navigator.serviceWorker.addEventListener("message", (event: MessageEvent<string>) => {
    updateReady.set(event.data !== version);
  });
  navigator.serviceWorker.register("/service-worker.js").catch(ignore);
}

/** A browser that blocks site data refuses both calls. The app then needs the network to load. */
function ignore(): void {}
