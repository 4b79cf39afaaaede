import type { Problem, UploadWay } from "../wire.ts";
import type { Attempt, Outcome } from "./client.ts";
import type { Context } from "./context.ts";
import type { ChunkEntry } from "./entries.ts";
import type { Pcm } from "./platform.ts";

type Code = Problem["code"] | undefined;

/** After the bucket fails, chunks go through the server for this long. */
const AVOID_BUCKET_MS = 5 * 60_000;
const UPLOAD_AGAIN = new Set<Code>(["object_missing", "object_mismatch"]);

/**
 * Uploads a chunk straight to the bucket if there is one, and otherwise through the server. When
 * the direct upload fails or is refused, the chunk goes through the server, and only a refusal
 * there sets audio aside.
 */
export class Uploader {
  /**
   * Where the server last said to upload. A page that has opened no capture finds out by trying.
   */
  way: UploadWay = "direct";

  readonly #context: Context;
  #avoidBucketUntilMs = Number.NEGATIVE_INFINITY;

  constructor(context: Context) {
    this.#context = context;
  }

  async upload(chunk: ChunkEntry, pcm: Pcm, attempt: Attempt): Promise<Outcome> {
    const { client, platform } = this.#context;
    if (this.way === "server" || platform.clock.monotonicMs() < this.#avoidBucketUntilMs) {
      return client.upload(chunk, pcm, attempt);
    }
    let direct = await this.#uploadDirect(chunk, pcm, attempt);
    if (UPLOAD_AGAIN.has(codeOf(direct))) direct = await this.#uploadDirect(chunk, pcm, attempt);
    if (direct && isFinal(direct)) return direct;
    if (codeOf(direct) === "direct_upload_unavailable") this.way = "server";

    const outcome = await client.upload(chunk, pcm, attempt);
    const bucketFailed = direct === null && !attempt.signal.aborted;
    if (bucketFailed || outcome.kind === "accepted") {
      this.#avoidBucketUntilMs = platform.clock.monotonicMs() + AVOID_BUCKET_MS;
    }
    return outcome;
  }

  /** Null if the bucket did not take it. Only Ieum's acknowledgement counts, never the bucket's. */
  async #uploadDirect(chunk: ChunkEntry, pcm: Pcm, attempt: Attempt): Promise<Outcome | null> {
    const { client } = this.#context;
    const reserved = await client.reserve(chunk, attempt);
    if (reserved.kind !== "accepted") return reserved;
    const { answer } = reserved;
    if ("stored" in answer) return { kind: "accepted", answer: answer.stored };
    if (!(await client.putInBucket(answer, pcm, attempt))) return null;
    return client.complete(chunk, attempt);
  }
}

/**
 * Whether a direct upload's outcome stands, because going through the server could do no better.
 */
function isFinal(outcome: Outcome): boolean {
  if (outcome.kind !== "held") return outcome.kind === "accepted";
  return outcome.held.cause === "offline" || outcome.held.cause === "login_needed";
}

function codeOf(outcome: Outcome | null): Code {
  return outcome?.kind === "refused" ? outcome.problem.code : undefined;
}
