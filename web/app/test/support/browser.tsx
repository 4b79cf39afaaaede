import { setTimeout } from "node:timers/promises";
import type { Server } from "@ieum/e2e/server";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { vi } from "vitest";

/** Stands between a page and the server, which `forward` reaches. */
export type Fault = (
  request: Request,
  forward: (request: Request) => Promise<Response>,
) => Promise<Response>;

export const offline: Fault = () => Promise.reject(new TypeError("Failed to fetch"));

const { fetch: nodeFetch, Request: NodeRequest } = globalThis;

/** A page resolves a path against its own address, and Node has none. */
class PageRequest extends NodeRequest {
  constructor(input: RequestInfo | URL, init?: RequestInit) {
    super(input instanceof NodeRequest ? input : new URL(input, location.href), init);
  }
}

let closeOpenPage: (() => Promise<void>) | undefined;

export async function closePage(): Promise<void> {
  await closeOpenPage?.();
  closeOpenPage = undefined;
}

/** One person's cookie and local storage. There is one document, so one page is open at a time. */
export class Browser {
  readonly #server: Server;
  #cookie = "";
  #storage: Record<string, string> = {};
  #trouble: { fault: Fault; only: RegExp } | null = null;

  constructor(server: Server) {
    this.#server = server;
  }

  /** Loads the whole app, in place of the page that was open. With no address, it is a reload. */
  async open(address = location.href): Promise<void> {
    await closePage();
    localStorage.clear();
    sessionStorage.clear();
    for (const [key, value] of Object.entries(this.#storage)) localStorage.setItem(key, value);
    history.pushState(null, "", address);

    const closed = new AbortController();
    vi.stubGlobal("Request", PageRequest);
    vi.stubGlobal("fetch", (input: RequestInfo | URL, init?: RequestInit) => {
      const request = new PageRequest(input, init);
      // The test's own requests name the server itself.
      if (!request.url.startsWith(location.origin)) return nodeFetch(request);
      const forward = (sent: Request) => this.#send(sent, closed.signal);
      const trouble = this.#trouble;
      return trouble?.only.test(request.url) ? trouble.fault(request, forward) : forward(request);
    });

    // The app keeps its state in modules.
    vi.resetModules();
    const { App } = await import("../../src/app.tsx");
    const { queryClient } = await import("../../src/api/query-client.ts");
    (await import("../../src/text/i18n.ts")).startI18n();
    const container = document.body.appendChild(document.createElement("div"));
    const root = createRoot(container);
    root.render(
      <QueryClientProvider client={queryClient}>
        <App />
      </QueryClientProvider>,
    );

    closeOpenPage = async () => {
      root.unmount();
      container.remove();
      closed.abort();
      // What was under way fails now, and cannot write to the next page's storage.
      await setTimeout(0);
      queryClient.clear();
      this.#storage = { ...localStorage };
    };
  }

  /** Strikes the page's requests, and not those of `call` and `get`. */
  fail(fault: Fault, only = /./): void {
    this.#trouble = { fault, only };
  }

  heal(): void {
    this.#trouble = null;
  }

  /** Calls the API with this browser's login, as another of its tabs would. */
  async call(method: string, path: string, body?: object) {
    const init =
      body instanceof Uint8Array
        ? { method, body: new Uint8Array(body) }
        : { method, body: JSON.stringify(body), headers: { "content-type": "application/json" } };
    const response = await this.#sendOrThrow(new PageRequest(`/api/v1${path}`, init));
    return response.status === 204 ? undefined : response.json();
  }

  /** Follows a link to a file. */
  async get(address: string): Promise<Buffer> {
    return Buffer.from(await (await this.#sendOrThrow(new PageRequest(address))).arrayBuffer());
  }

  async #sendOrThrow(request: Request): Promise<Response> {
    const response = await this.#send(request);
    if (!response.ok) throw new Error(`${request.method} ${request.url}: ${await response.text()}`);
    return response;
  }

  async #send(request: Request, signal?: AbortSignal): Promise<Response> {
    const { pathname, search } = new URL(request.url);
    const { method, headers } = request;
    if (!headers.has("cookie")) headers.set("cookie", this.#cookie);
    const body = request.body && (await request.arrayBuffer());
    const url = this.#server.url + pathname + search;
    const response = await nodeFetch(url, { method, headers, body, signal });
    this.#cookie = response.headers.get("set-cookie")?.split(";")[0] ?? this.#cookie;
    return response;
  }
}

/** Adds fields to the answers for each path, as they are in `fields` at the time. */
export function amending(fields: Record<string, object>): Fault {
  return async (request, forward) => {
    const more = fields[new URL(request.url).pathname.replace("/api/v1", "")];
    const response = await forward(request);
    return more ? Response.json({ ...(await response.json()), ...more }) : response;
  };
}
