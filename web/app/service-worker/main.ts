/**
 * Serves the app from a cache, so that it loads with no network and behind a captive portal.
 * Each version has a cache of its own, kept for as long as a page of that version is open: such a
 * page asks for its worker and worklet again whenever it starts to record.
 */

declare const self: ServiceWorkerGlobalScope;
/** Put in front of this script by plugin.ts. */
declare const BUILD: { version: string; prefix: string; files: string[] };

const SERVER_PATHS = /^\/(api\/|healthz$)/;
/**
 * Holds the newest version's page, which the worker of any version serves. A new worker may wait
 * for minutes to take over in Chromium, while a page's requests keep the old one busy.
 */
const PAGE_CACHE = "ieum-page";

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("notificationclick", (event) => event.waitUntil(show(event.notification)));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  // Chromium keeps this copy of each upload until a collection, which seldom comes in a worker
  // that does so little. The request that goes on to the network has a copy of its own.
  // Static routes would not help: Chromium ignores them for the recorder's worker.
  void request.body?.cancel();
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin || SERVER_PATHS.test(pathname)) return;
  event.respondWith(respond(request));
});

async function install(): Promise<void> {
  const [page, ...files] = await Promise.all([download("/"), ...BUILD.files.map(download)]);
  const cache = await caches.open(BUILD.version);
  await Promise.all(files.map((file) => cache.put(...file)));
  // Last, so that all that the page names is there.
  await (await caches.open(PAGE_CACHE)).put(...page);

  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  for (const open of pages) open.postMessage(BUILD.version);
  await self.skipWaiting();
}

/** A portal, or a server that was upgraded meanwhile, answers 200 with some other page. */
async function download(path: string): Promise<[string, Response]> {
  const response = await fetch(path, { cache: path === "/" ? "no-cache" : "default" });
  const body = await response.clone().text();
  const genuine =
    path === "/"
      ? body.includes(BUILD.version.slice(BUILD.prefix.length))
      : !response.headers.get("content-type")?.includes("text/html");
  if (!response.ok || !genuine) throw new Error(`${path} is not part of this version`);
  return [path, response];
}

async function activate(): Promise<void> {
  await self.clients.claim();

  const { held = [] } = await navigator.locks.query();
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(BUILD.prefix) && name !== BUILD.version,
  );
  // The one before this stays too: a page of it may be loading, and have no lock yet.
  const unused = older.slice(0, -1).filter((name) => !held.some((lock) => lock.name === name));
  await Promise.all(unused.map((name) => caches.delete(name)));
}

async function respond(request: Request): Promise<Response> {
  const cached =
    request.mode === "navigate"
      ? await caches.match("/", { cacheName: PAGE_CACHE, ignoreVary: true })
      : await caches.match(request.url, { ignoreVary: true });
  return cached ?? fetch(request);
}

async function show(notification: Notification): Promise<void> {
  notification.close();
  const pages = await self.clients.matchAll({ type: "window" });
  await (pages.find((page) => page.url === notification.data) ?? pages[0])?.focus();
}

export {};
