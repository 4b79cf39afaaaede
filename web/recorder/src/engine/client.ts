import type { Held } from "../state.ts";
import type {
  BucketTarget,
  Changes,
  Problem,
  Reservation,
  Schemas,
  StopCode,
  UploadWay,
} from "../wire.ts";
import type {
  ChunkEntry,
  CloseEntry,
  CreateEntry,
  EndEntry,
  NoteEntry,
  OpenEntry,
} from "./entries.ts";
import type { HttpAnswer, HttpRequest, Pcm, Platform } from "./platform.ts";

export type Outcome<T = Receipt> =
  | { readonly kind: "accepted"; readonly answer: T }
  /** Ieum's own final no. */
  | { readonly kind: "refused"; readonly problem: Problem }
  /** Nothing is known: the request may or may not have taken effect. */
  | { readonly kind: "held"; readonly held: Held; readonly timedOut?: boolean };

export interface Receipt {
  readonly stop?: StopCode | null;
  readonly upload?: UploadWay;
}

export interface Attempt {
  /** For each request. */
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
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
    const audience = { workspace_id: workspaceId, private: entry.private };
    const event = { event_id: entry.eventId, invitees: entry.invitees?.slice() };
    const body: Schemas["CreateMeeting"] = { title, language, ...audience, ...event, backlog };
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

  /** Through the server. */
  upload(entry: ChunkEntry, pcm: Pcm, attempt: Attempt): Promise<Outcome> {
    const { start, sha256, gap } = entry;
    const query = `start=${start}&sha256=${sha256}${gap ? `&gap=${gap}` : ""}`;
    const url = `${chunkUrl(entry)}?${query}`;
    const headers = this.#headers("application/octet-stream");
    const request: HttpRequest = { method: "PUT", url, headers, body: pcm };
    return this.#send(request, attempt, (answer) => acknowledges(answer, entry));
  }

  reserve(entry: ChunkEntry, attempt: Attempt): Promise<Outcome<Reservation>> {
    const { start, samples, sha256, gap } = entry;
    const body: Schemas["ReserveChunk"] = { start, bytes: samples * 2, sha256, gap };
    const request = this.#json("POST", `${chunkUrl(entry)}/reserve`, body);
    return this.#send(request, attempt, (answer) => {
      if ("stored" in answer) return acknowledges(Object(answer.stored), entry);
      return typeof answer.url === "string" && typeof answer.headers === "object";
    });
  }

  /** The headers are signed, and Ieum's own are none of the bucket's business. */
  async putInBucket({ url, headers }: BucketTarget, pcm: Pcm, attempt: Attempt): Promise<boolean> {
    const request: HttpRequest = { method: "PUT", url, headers, body: pcm, credentials: "omit" };
    const answer = await this.#exchange(request, attempt);
    return typeof answer === "object" && isSuccess(answer.status);
  }

  complete(entry: ChunkEntry, attempt: Attempt): Promise<Outcome> {
    const request = this.#json("POST", `${chunkUrl(entry)}/complete`, {});
    return this.#send(request, attempt, (answer) => acknowledges(answer, entry));
  }

  close(entry: CloseEntry, attempt: Attempt): Promise<Outcome> {
    const { reason, end, chunks } = entry;
    const body: Schemas["CloseCapture"] = { reason, end, chunks };
    const request = this.#json("POST", `${captureUrl(entry)}/close`, body);
    return this.#send(request, attempt, (answer) => answer.id === entry.captureId);
  }

  end(
    { meetingId, keepAudioDays }: EndEntry,
    endedMsAgo: number,
    attempt: Attempt,
  ): Promise<Outcome> {
    const body: Schemas["EndMeeting"] = {
      ended_ms_ago: endedMsAgo,
      keep_audio_days: keepAudioDays,
    };
    const request = this.#json("POST", `${meetingUrl(meetingId)}/end`, body);
    return this.#send(request, attempt, (answer) => answer.id === meetingId);
  }

  note(entry: NoteEntry, notedMsAgo: number, attempt: Attempt): Promise<Outcome> {
    const { meetingId, noteId, text } = entry;
    const body: Schemas["AddNote"] = { text, noted_ms_ago: notedMsAgo };
    const request = this.#json("PUT", `${meetingUrl(meetingId)}/notes/${noteId}`, body);
    return this.#send(request, attempt, (answer) => answer.id === noteId);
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
    attempt: Attempt,
    isOurs: (answer: Json) => boolean,
  ): Promise<Outcome<T>> {
    const answer = await this.#exchange(request, attempt);
    if (typeof answer === "object") return judge(answer, isOurs);
    return { kind: "held", held: { cause: "offline" }, timedOut: answer === "timed_out" };
  }

  #exchange(request: HttpRequest, attempt: Attempt): Promise<HttpAnswer | "failed" | "timed_out"> {
    const { clock, network } = this.#platform;
    if (attempt.signal.aborted) return Promise.resolve("failed");
    return new Promise((resolve) => {
      const controller = new AbortController();
      const finish = (result: HttpAnswer | "failed" | "timed_out"): void => {
        cancelTimeout();
        attempt.signal.removeEventListener("abort", onAbort);
        resolve(result);
      };
      const giveUp = (result: "failed" | "timed_out"): void => {
        finish(result);
        controller.abort();
      };
      const onAbort = (): void => giveUp("failed");
      const cancelTimeout = clock.after(attempt.timeoutMs, () => giveUp("timed_out"));
      attempt.signal.addEventListener("abort", onAbort);
      network(request, controller.signal).then(finish, () => finish("failed"));
    });
  }
}

export function captureUrl({ meetingId, captureId }: CaptureIds): string {
  return `${meetingUrl(meetingId)}/captures/${encodeURIComponent(captureId)}`;
}

function chunkUrl(chunk: ChunkEntry): string {
  return `${captureUrl(chunk)}/chunks/${chunk.seq}`;
}

function meetingUrl(meetingId: string): string {
  return `/api/v1/meetings/${encodeURIComponent(meetingId)}`;
}

function acknowledges(answer: Json, { seq, sha256 }: ChunkEntry): boolean {
  return answer.seq === seq && answer.sha256 === sha256;
}

function isSuccess(status: number): boolean {
  return status >= 200 && status < 300;
}

function judge<T>({ status, body }: HttpAnswer, isOurs: (answer: Json) => boolean): Outcome<T> {
  const json = parse(body);
  if (isSuccess(status) && isOurs(json)) return { kind: "accepted", answer: json as T };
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
