import { once } from "node:events";
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  request,
  type ServerResponse,
} from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";
import { WITNESS_FILES } from "./witness/witness.ts";

export interface Call {
  readonly method: string;
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

export interface Answer {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer | string;
}

/** Stands in for the server, which `forward` reaches. Null cuts the connection. */
export type Fault = (
  call: Call,
  forward: (call: Call) => Promise<Answer>,
) => Promise<Answer | null>;

export const offline: Fault = async () => null;

export function answerWith(status: number, contentType: string, body: string): Fault {
  return async () => ({ status, headers: { "content-type": contentType }, body });
}

/** A way to a server, most often a device's: a proxy, which sees the requests of workers too. */
export class Network {
  /** The paths of the requests that the latest fault has struck. */
  struck: string[] = [];
  /** In bytes: the largest bodies that have passed. */
  readonly largest = { request: 0, answer: 0 };

  readonly #target: { readonly url: string };
  readonly #proxy = createServer(async (incoming, response) => {
    const isStream = incoming.headers.accept === "text/event-stream";
    if (isStream && !this.#trouble?.only.test(incoming.url ?? "")) {
      return this.#relay(incoming, response);
    }
    const answer = await this.#handle(incoming).catch(() => null);
    if (answer) response.writeHead(answer.status, answer.headers).end(answer.body);
    else response.destroy();
  });
  /** The event streams that are open, with their paths. */
  readonly #streams = new Map<ServerResponse, string>();
  #trouble: { fault: Fault; only: RegExp } | null = null;

  static async to(target: { readonly url: string }): Promise<Network> {
    const network = new Network(target);
    await once(network.#proxy.listen(0, "127.0.0.1"), "listening");
    return network;
  }

  private constructor(target: { readonly url: string }) {
    this.#target = target;
  }

  get origin(): string {
    return `http://127.0.0.1:${(this.#proxy.address() as AddressInfo).port}`;
  }

  /** Also cuts the open event streams that `only` matches, so that they meet the fault too. */
  fail(fault: Fault, only = /./): void {
    this.#trouble = { fault, only };
    this.struck = [];
    for (const [stream, url] of this.#streams) if (only.test(url)) stream.destroy();
  }

  heal(): void {
    this.#trouble = null;
  }

  close(): void {
    this.#proxy.close().closeAllConnections();
  }

  /** Passes an answer on as it comes, where `#forward` would wait for its end. */
  #relay({ url = "/", headers }: IncomingMessage, response: ServerResponse): void {
    const upstream = request(this.#target.url + url, { headers }, (answer) => {
      response.writeHead(answer.statusCode ?? 502, answer.headers);
      pipeline(answer, response, () => {});
    });
    upstream.on("error", () => response.destroy()).end();
    this.#streams.set(response, url);
    response.on("close", () => {
      this.#streams.delete(response);
      upstream.destroy();
    });
  }

  async #handle(incoming: IncomingMessage): Promise<Answer | null> {
    const { method = "GET", url = "/" } = incoming;
    const own = WITNESS_FILES.get(url);
    if (own) return own;
    // Uncompressed, so that a fault can edit what the server sends.
    const headers = { ...incoming.headers, "accept-encoding": "identity" };
    const call = { method, url, headers, body: await buffer(incoming) };
    if (!this.#trouble?.only.test(url)) return this.#forward(call);
    this.struck.push(url);
    return this.#trouble.fault(call, this.#forward);
  }

  readonly #forward = async ({ method, url, headers, body }: Call): Promise<Answer> => {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(this.#target.url + url, { method, headers }, resolve)
        .on("error", reject)
        .end(body);
    });
    const answer = await buffer(response);
    this.largest.request = Math.max(this.largest.request, body.length);
    this.largest.answer = Math.max(this.largest.answer, answer.length);
    // A fault may change the body's length.
    if (method !== "HEAD") delete response.headers["content-length"];
    return { status: response.statusCode ?? 502, headers: response.headers, body: answer };
  };
}
