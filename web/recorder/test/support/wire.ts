import type { HttpAnswer, HttpRequest } from "../../src/engine/index.ts";

export interface Seen {
  kind:
    | "create"
    | "open"
    | "chunk"
    | "reserve"
    | "bucket"
    | "complete"
    | "close"
    | "end"
    | "note"
    | "poll";
  meetingId: string;
  captureId?: string;
  /** The JSON body, or a chunk's `seq`, `start`, `sha256` and `gap`. */
  fields: Record<string, unknown>;
  request: HttpRequest;
  atMs: number;
}

export const BUCKET_URL = "https://bucket.test/object?signature=1";

export type Fault =
  HttpAnswer | Promise<HttpAnswer> | "offline" | "hang" | "lost answer" | undefined;

/**
 * Says yes to everything, unless a test says otherwise. It has none of the server's rules: the
 * simulation holds the engine against those.
 */
export class Wire {
  readonly seen: Seen[] = [];
  readonly accepted: Seen[] = [];
  hasBucket = false;
  fault: (seen: Seen) => Fault = () => undefined;
  /** Merged into a successful answer. */
  extra: (seen: Seen) => object = () => ({});

  async handle(request: HttpRequest, atMs: number): Promise<HttpAnswer> {
    const seen = { ...parse(request), request, atMs };
    if (seen.kind === "reserve" && !this.hasBucket)
      return problem(409, "direct_upload_unavailable");
    this.seen.push(seen);
    const fault = this.fault(seen);
    if (fault === "hang") return new Promise(() => {});
    if (typeof fault === "object") return fault;
    if (fault !== "offline") this.accepted.push(seen);
    if (fault) throw new TypeError("Failed to fetch");
    return { status: 200, body: JSON.stringify({ ...this.#answer(seen), ...this.extra(seen) }) };
  }

  /** What was accepted, polls aside. */
  get kinds() {
    return this.accepted.map(({ kind }) => kind).filter((kind) => kind !== "poll");
  }

  of(kind: Seen["kind"]) {
    return this.accepted.filter((seen) => seen.kind === kind);
  }

  /** Every accepted chunk end to end, each once. */
  get audio() {
    const chunks = new Map(this.of("chunk").map(({ request }) => [request.url, request.body]));
    const bytes = new Uint8Array(Buffer.concat([...chunks.values()] as Uint8Array[]));
    return new Int16Array(bytes.buffer);
  }

  #answer({ kind, meetingId, captureId, fields }: Seen) {
    if (kind === "chunk") return { seq: fields.seq, sha256: fields.sha256, stop: null };
    if (kind === "note") return { id: fields.id };
    if (kind === "reserve") return { url: BUCKET_URL, headers: { "x-signed": fields.sha256 } };
    if (kind === "complete")
      return { seq: fields.seq, sha256: this.of("reserve").at(-1)?.fields.sha256 };
    if (kind === "open") return { id: captureId, upload: this.hasBucket ? "direct" : "server" };
    if (kind !== "poll") return { id: captureId ?? meetingId, stop: null };
    return { rows: [], removed: [], cursor: `after-${this.of("poll").length}` };
  }
}

export function problem(status: number, code: string, more = {}): HttpAnswer {
  return { status, body: JSON.stringify({ status, code, ...more }) };
}

function parse({ url, body }: HttpRequest) {
  if (url === BUCKET_URL) return { kind: "bucket" as const, meetingId: "", fields: {} };
  const { pathname, searchParams } = new URL(url, "http://ieum.test");
  const [meetingId, second, captureId, action, seq, step] = pathname.split("/").slice(4);
  if (second === "notes") {
    const fields = { ...JSON.parse(body as string), id: captureId };
    return { kind: "note" as const, meetingId, fields };
  }
  if (step) {
    const fields = { ...JSON.parse(body as string), seq: Number(seq) };
    return { kind: step as Seen["kind"], meetingId, captureId, fields };
  }
  if (typeof body !== "string") {
    const query = Object.fromEntries(searchParams);
    const fields = { ...query, seq: Number(seq), start: Number(query.start) };
    return { kind: "chunk" as const, meetingId, captureId, fields };
  }
  const kind = action ?? (captureId ? "open" : (second ?? "create"));
  return { kind: kind as Seen["kind"], meetingId, captureId, fields: JSON.parse(body) };
}
