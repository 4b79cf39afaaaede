import { builtinEnvironments, type Environment } from "vitest/runtime";

/** The pages talk to a real server, so the network's classes stay Node's own. */
const KEPT = [
  "AbortController",
  "AbortSignal",
  "Blob",
  "File",
  "Headers",
  "Request",
  "Response",
  "URL",
  "URLSearchParams",
  "fetch",
];

/** A document from happy-dom, which has elements and events but no layout, sound or workers. */
export default {
  name: "document",
  viteEnvironment: "ssr",
  async setup(global) {
    const kept = Object.fromEntries(KEPT.map((name) => [name, global[name]]));
    const settings = { navigation: { disableMainFrameNavigation: true } };
    const happyDOM = { url: "http://ieum.test/", settings };
    const environment = await builtinEnvironments["happy-dom"].setup(global, { happyDOM });
    Object.assign(global, kept);
    // The list of microphones listens to it.
    global.navigator.mediaDevices = new EventTarget();
    return environment;
  },
} satisfies Environment;
