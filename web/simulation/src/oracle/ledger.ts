import type { Request } from "../server.ts";
import { type Api, BYTES_PER_MS, DURATIONS, SAMPLES_PER_MS, slackMs } from "../settings.ts";
import { decode, describe, marksIn } from "../sound.ts";
import { Spans } from "../spans.ts";
import type { Tally } from "../tally.ts";
import { ensure, ensureSame } from "../violation.ts";
import { type Capture, type Dating, Meeting } from "./model.ts";
import type { History, Truth } from "./truth.ts";

/** Any other refusal means that the recorder asked for something that it never should. */
const FAIR_REFUSALS: Record<string, readonly string[]> = {
  create: ["meeting_in_progress"],
  open: ["meeting_ended", "lease_held", "taken_over"],
  poll: ["meeting_ended", "taken_over", "capture_closed"],
  chunks: ["meeting_ended", "length_limit"],
  end: ["resumed_since"],
};

/** A request that reached the server, and its answer. */
export interface Exchange {
  readonly request: Request;
  readonly from: History;
  readonly sentAtMs: number;
  readonly atMs: number;
  readonly status: number;
  readonly json: { readonly code?: string; readonly stop?: string | null };
}

interface Route {
  readonly kind: string;
  readonly meetingId: string;
  readonly captureId: string;
  readonly seq: number;
  readonly query: string;
}

/** What the server should now hold, going only by what passed its door. */
export class Ledger {
  readonly meetings = new Map<string, Meeting>();
  /** The marks of all audio that the server has acknowledged. */
  acknowledged = Spans.NONE;
  /** The marks of audio that was refused, and rightly, for the length limit. */
  overLimit = Spans.NONE;
  /** Each End that reached the server, as `device meeting`. */
  readonly endsHeard = new Set<string>();

  readonly #refusedForGood = new Set<string>();
  readonly #truth: Truth;
  readonly #tally: Tally;

  constructor(truth: Truth, tally: Tally) {
    this.#truth = truth;
    this.#tally = tally;
  }

  note(exchange: Exchange): void {
    const { request, status, json, atMs } = exchange;
    const { kind, meetingId, captureId, seq, query } = route(request.url);
    const body = typeof request.body === "string" ? JSON.parse(request.body) : {};
    const meeting = this.meetings.get(meetingId);
    const capture = meeting?.captures.find(({ id }) => id === captureId);
    const accepted = status < 300;
    const summary = (): string => `${request.url} is answered ${status} ${json.code ?? ""}`;
    if (kind === "reserve") {
      // There is no bucket, so this is refused unless the server has the chunk already.
      const isStored = capture?.chunks.some((chunk) => chunk.seq === seq);
      ensure(accepted ? isStored : status < 500, "answers", summary);
      return;
    }
    // A beacon does not wait its turn, and an End can be for a meeting that was never created.
    const overtakes = kind === "close" ? body.end === undefined : kind !== "chunks" && !meeting;
    // One tab may not know yet that another has set a capture aside. Its audio is checked as `kept`.
    const setAside = this.#refusedForGood.has(captureId);
    if (status === 404 && (overtakes || setAside) && !capture) return;
    if (kind === "open" && body.backlog && status === 409) this.#refusedForGood.add(captureId);
    ensure(accepted || FAIR_REFUSALS[kind]?.includes(json.code ?? ""), "answers", summary);

    if (kind === "create") {
      if (accepted && !meeting) this.#create(meetingId, body, atMs);
      return;
    }
    ensure(meeting, "answers", summary);
    if (kind === "end") return void this.#end(meeting, body, exchange);
    if (kind === "open" && !accepted) return void this.#tally.count("open refused");
    if (kind === "open" && !capture) return void this.#open(meeting, captureId, body, exchange);
    ensure(capture, "answers", summary);
    if (kind === "close") close(meeting, capture, body, atMs);
    if (kind === "poll" && accepted) capture.signalledAtMs = atMs;
    if (kind === "chunks") this.#chunk(meeting, capture, seq, query, exchange);
    if (kind === "chunks" && !accepted) return;
    const saysOpen = accepted && !json.stop;
    ensureSame(saysOpen, meeting.open === capture, "lease", `that ${captureId} is open`);
  }

  /** The only way in which a meeting may end without a person. */
  sweep(atMs: number): void {
    for (const meeting of this.meetings.values()) {
      const { open, captures, createdAtMs, endedAtMs } = meeting;
      if (open && atMs - open.signalledAtMs >= DURATIONS.interrupt_after_ms) {
        open.closedAtMs = atMs;
        open.swept = true;
        this.#tally.count("swept");
      }
      const closes = captures.filter(({ backlog }) => !backlog).map(({ closedAtMs }) => closedAtMs);
      const arrivedMs = captures[0]?.backlog ? captures[0].signalledAtMs : createdAtMs;
      const pausedMs = atMs - Math.max(arrivedMs, ...closes.map((closed) => closed ?? atMs));
      if (endedAtMs === undefined && pausedMs >= DURATIONS.paused_retention_ms) {
        meeting.endedAtMs = meeting.nowMs(atMs);
        this.#tally.count("ended by retention");
      }
    }
  }

  #create(id: string, { title, backlog }: Api["CreateMeeting"], atMs: number): void {
    this.meetings.set(id, new Meeting(id, title ?? "", atMs, backlog === true));
    if (backlog) this.#tally.count("backlog meeting");
  }

  #open(meeting: Meeting, id: string, body: Api["OpenCapture"], exchange: Exchange): void {
    const { atMs } = exchange;
    const { open, newest } = meeting;
    const backlog = body.backlog === true;
    const dating = date(meeting, body.started_ms_ago, exchange);
    let startedAtMs = meeting.nowMs(atMs) - body.started_ms_ago;
    if (backlog) this.#tally.count("backlog capture");
    else {
      const isInProgress = (one: Meeting): boolean => one.endedAtMs === undefined && !one.backlog;
      if (meeting.backlog && [...this.meetings.values()].some(isInProgress)) {
        this.#tally.count("went on beside a meeting in progress");
      }
      const held = open !== undefined && atMs - open.signalledAtMs < DURATIONS.lease_ms;
      const free = body.replaces ? body.replaces === newest?.id : !held;
      ensure(free && meeting.endedAtMs === undefined, "lease", () => `${id} was let in`);
      if (body.replaces) startedAtMs = Math.max(startedAtMs, newest?.startedAtMs ?? -Infinity);
      if (open && open.dating.from !== exchange.from) this.#tally.count("takeover");
      if (open) open.closedAtMs = atMs;
    }
    const state = { signalledAtMs: atMs, closedAtMs: backlog ? atMs : undefined };
    meeting.captures.push({
      id,
      backlog,
      dating,
      startedAtMs,
      chunks: [],
      gone: Spans.NONE,
      ...state,
    });
  }

  #chunk(meeting: Meeting, capture: Capture, seq: number, query: string, exchange: Exchange): void {
    const pcm = exchange.request.body as Uint8Array;
    const parameters = new URLSearchParams(query);
    const start = Number(parameters.get("start")) / SAMPLES_PER_MS;
    const end = start + pcm.length / BYTES_PER_MS;
    const { code } = exchange.json;
    const stored = capture.chunks.find((chunk) => chunk.seq === seq);
    if (stored) {
      const same = stored.start === start && Buffer.compare(stored.pcm, pcm) === 0;
      ensure(same && !code, "once", () => `chunk ${seq} of ${capture.id} is not as it was before`);
      this.#tally.count("chunk acknowledged again");
      return;
    }

    const isLate = capture.startedAtMs + start > (meeting.endedAtMs ?? Infinity) + slackMs(start);
    const kept = meeting.captures.map(({ chunks, gone }) => new Spans(chunks).minus(gone));
    const keptMs = kept.reduce((sum, { size }) => sum + size, end - start);
    const limitMs = DURATIONS.max_recording_ms;
    const isOver = meeting.offsetMs(capture) + end > limitMs || keptMs > 2 * limitMs;
    const due = isLate ? "meeting_ended" : isOver ? "length_limit" : undefined;
    ensure(code === due, "set-aside", () => {
      return `chunk ${seq} of ${capture.id} is answered ${code ?? "OK"}, not ${due ?? "OK"}`;
    });
    if (code === "length_limit") this.overLimit = this.overLimit.plus(marksIn(pcm));
    if (code) return;

    const runs = decode(pcm);
    const marks = new Spans(runs);
    const twice = marks.within(this.acknowledged);
    ensure(twice.isEmpty && marks.size === end - start, "once", () => {
      return `chunk ${seq} of ${capture.id} doubles ${describe(twice.isEmpty ? marks : twice)}`;
    });
    this.acknowledged = this.acknowledged.plus(marks);
    const gap = parameters.get("gap") as Api["Gap"] | null;
    // Nothing else ends a short chunk that has more audio right after it.
    const before = capture.chunks.find((chunk) => chunk.end === start);
    if (before && start - before.start < DURATIONS.chunk_ms) {
      this.#tally.count("chunk sealed at a pause");
    }
    capture.chunks.push({ seq, start, end, gap, pcm, runs });
    capture.chunks.sort((a, b) => a.start - b.start);
    if (meeting.open === capture) capture.signalledAtMs = exchange.atMs;
    else this.#tally.count("chunk for a closed capture");
    if (meeting.endedAtMs !== undefined) this.#tally.count("chunk after the end");
    const wasDeleted = meeting.captures.some(({ gone }) => !gone.isEmpty);
    if (wasDeleted) this.#tally.count("audio after deletion");
  }

  #end(meeting: Meeting, body: Api["EndMeeting"], exchange: Exchange): void {
    const { from, atMs, sentAtMs, status } = exchange;
    this.endsHeard.add(`${from.name} ${meeting.id}`);
    if (status >= 300) this.#tally.count("stale End refused");
    if (status >= 300 || meeting.endedAtMs !== undefined) return;
    const agoMs = body.ended_ms_ago ?? 0;
    const dating = date(meeting, agoMs, exchange);
    const asked = this.#truth.ends.filter(({ device, meetingId }) => {
      return device === from && (meetingId ?? meeting.id) === meeting.id;
    });
    const fits = ({ atMs }: { atMs: number }): boolean =>
      Math.abs(dating.meantMs - atMs) <= slackMs(0) + from.doubtMs(atMs, sentAtMs);
    ensure(asked.some(fits), "ending", () => {
      return `${from.name} ends ${meeting.id} as of ${dating.meantMs}, when nobody pressed End`;
    });
    meeting.endedAtMs = meeting.nowMs(atMs) - agoMs;
    this.#tally.count("ended by a person");
    const { open } = meeting;
    if (open && open.dating.from !== from) this.#tally.count("ended while another records");
    if (open) open.closedAtMs = atMs;
  }
}

function route(url: string): Route {
  const [path = "", query = ""] = url.replace("/api/v1/meetings/", "").split("?");
  const [meetingId = "", part, captureId = "", action, seq, step] = path.split("/");
  const kind = step ?? action ?? (captureId ? "open" : (part ?? "create"));
  return { kind, meetingId, captureId, seq: Number(seq), query };
}

function date(meeting: Meeting, agoMs: number, { from, sentAtMs, atMs }: Exchange): Dating {
  const aheadMs = meeting.nowMs(atMs) - atMs;
  return { from, sentAtMs, transitMs: atMs - sentAtMs, meantMs: sentAtMs - agoMs, aheadMs };
}

function close(meeting: Meeting, capture: Capture, body: Api["CloseCapture"], atMs: number): void {
  capture.closedAtMs ??= atMs;
  capture.reason ??= body.reason;
  if (typeof body.end !== "number") return;
  const elapsedMs = Math.max(0, meeting.nowMs(atMs) - capture.startedAtMs);
  const endMs = Math.min(body.end / SAMPLES_PER_MS, elapsedMs);
  capture.figures ??= { endMs, chunks: body.chunks ?? 0 };
}
