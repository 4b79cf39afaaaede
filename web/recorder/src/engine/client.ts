import type { Held } from "../state.ts";
import type { Changes, Problem, Schemas, StopCode } from "../wire.ts";
import type { ChunkEntry, CloseEntry, CreateEntry, EndEntry, OpenEntry } from "./entries.ts";
import type { HttpAnswer, HttpRequest, Pcm, Platform } from "./platform.ts";

export type Outcome<T = Receipt> =
  | { readonly kind: "accepted"; readonly answer: T }
  /** Ieum's own final no. */
  | { readonly kind: "refused"; readonly problem: Problem }
  /** Nothing is known: the request may or may not have taken effect. */
  | { readonly kind: "held"; readonly held: Held; readonly timedOut?: boolean };

export interface Receipt {
  readonly stop?: StopCode | null;
}

export interface Attempt {
  readonly timeoutMs: number;
  /** Aborting it gives the request up. */
  readonly controller: AbortController;
}

type Json = Record<string, unknown>;
type CaptureIds = { readonly meetingId: string; readonly captureId: string };

/** The protocol's requests, each believed only if the answer is Ieum's own. */
export class Client {
  readonly #platform: Platform;
  readonly #userId: string;

  constructor(platform: Platform, userId: string) {
    this.#platform = platform;
    this.#userId = userId;
  }

  create(entry: CreateEntry, attempt: Attempt): Promise<Outcome> {
    const { meetingId, title, language, workspaceId, backlog } = entry;
    const body: Schemas["CreateMeeting"] = { title, language, workspace_id: workspaceId, backlog };
    const request = this.#json("PUT", meetingUrl(meetingId), body);
    return this.#send(request, attempt, (answer) => answer.id === meetingId);
  }

  open(entry: OpenEntry, startedMsAgo: number, attempt: Attempt): Promise<Outcome> {
    const { device, backlog, replaces } = entry;
    const mode = backlog ? { backlog } : { replaces };
    const body: Schemas["OpenCapture"] = { device, started_ms_ago: startedMsAgo, ...mode };
    const request = this.#json("PUT", captureUrl(entry), body);
    return this.#send(request, attempt, (answer) => answer.id === entry.captureId);
  }

  /** The whole of a chunk's journey, up to its acknowledgement. */
  upload(entry: ChunkEntry, pcm: Pcm, attempt: Attempt): Promise<Outcome> {
    const { seq, start, sha256, gap } = entry;
    const query = `start=${start}&sha256=${sha256}${gap ? `&gap=${gap}` : ""}`;
    const url = `${captureUrl(entry)}/chunks/${seq}?${query}`;
    const headers = this.#headers("application/octet-stream");
    const request: HttpRequest = { method: "PUT", url, headers, body: pcm };
    return this.#send(request, attempt, (answer) => answer.seq === seq && answer.sha256 === sha256);
  }

  close(entry: CloseEntry, attempt: Attempt): Promise<Outcome> {
    const { reason, end, chunks } = entry;
    const body: Schemas["CloseCapture"] = { reason, end, chunks };
    const request = this.#json("POST", `${captureUrl(entry)}/close`, body);
    return this.#send(request, attempt, (answer) => answer.id === entry.captureId);
  }

  end({ meetingId }: EndEntry, endedMsAgo: number, attempt: Attempt): Promise<Outcome> {
    const body: Schemas["EndMeeting"] = { ended_ms_ago: endedMsAgo };
    const request = this.#json("POST", `${meetingUrl(meetingId)}/end`, body);
    return this.#send(request, attempt, (answer) => answer.id === meetingId);
  }

  poll(ids: CaptureIds, after: string | undefined, attempt: Attempt): Promise<Outcome<Changes>> {
    const request = this.#json("POST", `${captureUrl(ids)}/poll`, { after });
    return this.#send(request, attempt, ({ rows, removed, cursor }) => {
      return Array.isArray(rows) && Array.isArray(removed) && typeof cursor === "string";
    });
  }

  #json(method: HttpRequest["method"], url: string, body: Json): HttpRequest {
    return { method, url, headers: this.#headers("application/json"), body: JSON.stringify(body) };
  }

  /** The server refuses the request if the login is somebody else's. */
  #headers(contentType: string): Record<string, string> {
    return { "content-type": contentType, "ieum-user": this.#userId };
  }

  async #send<T>(
    request: HttpRequest,
    { timeoutMs, controller }: Attempt,
    isOurs: (answer: Json) => boolean,
  ): Promise<Outcome<T>> {
    let timedOut = false;
    const cancel = this.#platform.clock.after(timeoutMs, () => {
      timedOut = true;
      controller.abort();
    });
    const answer = await new Promise<HttpAnswer | null>((resolve) => {
      if (controller.signal.aborted) return resolve(null);
      controller.signal.addEventListener("abort", () => resolve(null));
      this.#platform.network(request, controller.signal).then(resolve, () => resolve(null));
    });
    cancel();
    return answer ? judge(answer, isOurs) : { kind: "held", held: { cause: "offline" }, timedOut };
  }
}

export function captureUrl({ meetingId, captureId }: CaptureIds): string {
  return `${meetingUrl(meetingId)}/captures/${encodeURIComponent(captureId)}`;
}

function meetingUrl(meetingId: string): string {
  return `/api/v1/meetings/${encodeURIComponent(meetingId)}`;
}

function judge<T>({ status, body }: HttpAnswer, isOurs: (answer: Json) => boolean): Outcome<T> {
  const json = parse(body);
  if (status >= 200 && status < 300 && isOurs(json)) return { kind: "accepted", answer: json as T };
  if (status < 400 || json.status !== status || typeof json.code !== "string") {
    return { kind: "held", held: { cause: "not_ieum", status } };
  }
  if (status === 401) return { kind: "held", held: { cause: "login_needed" } };
  if (status >= 500 || status === 429 || status === 408) {
    return { kind: "held", held: { cause: "server_error", status } };
  }
  return { kind: "refused", problem: json as unknown as Problem };
}

function parse(body: string): Json {
  try {
    return Object(JSON.parse(body));
  } catch {
    return {};
  }
}
