import type { Api } from "../settings.ts";
import { Spans } from "../spans.ts";
import type { Happening } from "../tally.ts";
import { ensure, ensureSame } from "../violation.ts";
import type { World } from "../world/world.ts";
import { Copy } from "./changes.ts";
import { checkRestGone, goneFrom, isAudioNeeded } from "./deletion.ts";
import type { Capture, Meeting } from "./model.ts";
import { checkMeeting, checkTimeline } from "./timeline.ts";
import { Transcript, unclearIn } from "./transcript.ts";

export const WAV_HEADER_BYTES = 44;

/** Runs the server's background work, and reads what it holds as any member could. */
export class Inspector {
  readonly #world: World;
  readonly #copies = new Map<Meeting, Copy>();
  readonly #transcripts = new Map<Meeting, Transcript>();
  /** How many of a capture's chunks have been read back. */
  readonly #chunksRead = new Map<Capture, number>();

  constructor(world: World) {
    this.#world = world;
  }

  async sweep(): Promise<void> {
    await this.#run("sweep", "sweeps");
    this.#world.ledger.sweep(this.#world.nowMs);
  }

  transcriptOf(meeting: Meeting): Transcript {
    const transcript = this.#transcripts.get(meeting) ?? new Transcript(this.#world, meeting);
    this.#transcripts.set(meeting, transcript);
    return transcript;
  }

  /** Jobs may delete an ended meeting's audio, so that is looked at before and after. */
  async work({ engineLeaves = 0.15 } = {}): Promise<void> {
    const { ledger, recogniser, truth, tally } = this.#world;
    const meetings = [...ledger.meetings.values()];
    const atRisk = meetings.filter((meeting) => {
      return meeting.endedAtMs !== undefined && meeting.captures.some(keepsAudio);
    });
    for (const meeting of atRisk) {
      for (const capture of meeting.captures.filter(keepsAudio)) {
        if (this.#chunksRead.get(capture) !== capture.chunks.length)
          await this.#readBack(meeting, capture, false);
      }
      // An unclear row's date must be seen before it comes.
      if (recogniser.mayHaveLostWords) await this.#look(meeting);
    }
    for (const meeting of meetings) this.transcriptOf(meeting).noteWork();

    const conduct = recogniser.conduct(truth.presses, engineLeaves);
    const { missed, lost, ...manner } = conduct;
    const said = `${JSON.stringify(manner)}, to miss ${missed.length} words and lose ${lost.length}`;
    const answer = await this.#run("work", `runs its jobs: ${said}`, conduct);
    for (const what of JSON.parse(answer) as Happening[]) tally.count(what);
    if (!conduct.hasWitness) tally.count("witness away");
    if (atRisk.length === 0) return;
    for (const seen of await this.list()) {
      const meeting = atRisk.find(({ id }) => id === seen.id);
      if (meeting) await this.#checkDeletion(meeting, seen);
    }
  }

  /** Every meeting, checked. */
  async list(): Promise<Api["Meeting"][]> {
    const { meetings } = await this.#world.read<Api["MeetingList"]>("/meetings?limit=100");
    const models = this.#world.ledger.meetings;
    const ids = meetings.map(({ id }) => id).sort();
    ensureSame(ids, [...models.keys()].sort(), "kept", "the list of meetings");
    for (const meeting of meetings) {
      const model = models.get(meeting.id);
      if (model) checkMeeting(model, meeting);
    }
    return meetings;
  }

  /** As a viewer who follows the meeting's changes. Gives the timeline, checked. */
  async view(meeting: Meeting): Promise<Api["Timeline"]> {
    const world = this.#world;
    const timeline = await this.#look(meeting);
    for (const row of timeline.rows) {
      if (row.kind === "speech") world.tally.count("speech row");
      if (row.kind === "pause") world.tally.count(`pause row: ${row.cause}`);
      if (row.kind !== "unrecorded") continue;
      if (row.cause === "sleep" || row.cause === "microphone" || row.cause === "not_uploaded") {
        world.tally.count(`unrecorded: ${row.cause}`);
      }
    }

    const copy = this.#copies.get(meeting) ?? new Copy();
    this.#copies.set(meeting, copy);
    const after = copy.cursor ? `?after=${encodeURIComponent(copy.cursor)}` : "";
    copy.apply(await world.read(`/meetings/${meeting.id}/changes${after}`));
    copy.check(timeline);
    return timeline;
  }

  async #look(meeting: Meeting): Promise<Api["Timeline"]> {
    const [world, transcript] = [this.#world, this.transcriptOf(meeting)];
    const url = `/meetings/${meeting.id}`;
    const timeline = await world.read<Api["Timeline"]>(`${url}/timeline`);
    const { rows } = timeline;
    world.log("viewer", `sees ${meeting.id}: ${rows.map(summary).join(", ")}`);
    checkTimeline(meeting, timeline);
    for (const row of unclearIn(rows)) {
      const audio = await this.#play(`${url}/rows/${row.id}/audio`);
      transcript.noteUnclear(row, audio);
      world.tally.count(audio ? "unclear row played" : "unclear row past its date");
    }
    transcript.checkRows(rows);
    return timeline;
  }

  async #checkDeletion(meeting: Meeting, seen: Api["Meeting"]): Promise<void> {
    const { tally, nowMs } = this.#world;
    const transcript = this.transcriptOf(meeting);
    const isNeeded = isAudioNeeded(seen);
    for (const capture of seen.audio_whole ? [] : meeting.captures.filter(keepsAudio))
      await this.#readBack(meeting, capture, !isNeeded);
    const { rows } = await this.view(meeting);
    transcript.checkAccounted(rows);
    transcript.checkVerdict(rows, seen);
    if (!isNeeded) checkRestGone(meeting.captures, transcript, rows, nowMs);
    if (seen.unchecked) tally.count("waiting for the witness");
    if (seen.failure === "no_words") tally.count("failed for no words");
  }

  async #readBack(meeting: Meeting, capture: Capture, mayBeDeleted: boolean): Promise<void> {
    const { id, chunks } = capture;
    const gone = goneFrom(
      capture,
      await this.#play(`/meetings/${meeting.id}/captures/${id}/audio`),
    );
    const deleted = gone.minus(capture.gone);
    if (!deleted.isEmpty) this.#world.log("server", `has deleted ${deleted} of ${id}`);
    ensure(mayBeDeleted || deleted.isEmpty, "deleted", () => `${deleted} of ${id} goes too soon`);
    capture.gone = gone;
    this.#chunksRead.set(capture, chunks.length);
    for (const { start, end } of chunks) {
      if (!gone.overlaps(start, end)) this.#world.tally.count("chunk read back");
    }
  }

  /** Null if the server says that it is deleted. */
  async #play(url: string): Promise<Buffer | null> {
    const { status, body } = await this.#world.send({ method: "GET", url: `/api/v1${url}` });
    ensure(status === 200 || status === 410, "answers", () => `GET ${url} is answered ${status}`);
    return status === 200 ? body.subarray(WAV_HEADER_BYTES) : null;
  }

  async #run(what: "sweep" | "work", deed: string, json?: object): Promise<string> {
    const { status, body } = await this.#world.sendJson("POST", `/sim/${what}`, json);
    this.#world.log("server", deed);
    ensure(status === 200, "answers", () => `the ${what} failed: ${body}`);
    return body.toString();
  }
}

function keepsAudio({ chunks, gone }: Capture): boolean {
  return !new Spans(chunks).minus(gone).isEmpty;
}

function summary(row: Api["Row"]): string {
  const place =
    row.kind === "pause" ? `${row.start_ms}+${row.duration_ms}` : `${row.start_ms}..${row.end_ms}`;
  if (row.kind === "speech") return `${place} "${row.text}"`;
  return `${place} ${row.cause ?? row.kind}`;
}
