import { type Api, BYTES_PER_MS } from "../settings.ts";
import { ensure, ensureSame } from "../violation.ts";
import type { World } from "../world/world.ts";
import { Copy } from "./changes.ts";
import type { Capture, Meeting } from "./model.ts";
import { checkMeeting, checkTimeline, checkTranscribed } from "./timeline.ts";

export const WAV_HEADER_BYTES = 44;

/** Runs the server's background work, and reads what it holds as any member could. */
export class Inspector {
  readonly #world: World;
  readonly #copies = new Map<Meeting, Copy>();

  constructor(world: World) {
    this.#world = world;
  }

  async sweep(): Promise<void> {
    await this.#run("sweep");
    this.#world.ledger.sweep(this.#world.nowMs);
  }

  /** Jobs may delete an ended meeting's audio, so that is read back first. */
  async work(): Promise<void> {
    const meetings = [...this.#world.ledger.meetings.values()];
    const atRisk = meetings.filter((meeting) => {
      return meeting.endedAtMs !== undefined && meeting.captures.some(keepsAudio);
    });
    for (const meeting of atRisk) {
      for (const capture of meeting.captures.filter(keepsAudio))
        await this.#readBack(meeting, capture);
    }
    await this.#run("work");
    if (atRisk.length === 0) return;
    for (const { id, audio } of await this.list()) {
      const meeting = atRisk.find((one) => one.id === id);
      if (!meeting || audio !== "deleted") continue;
      this.#world.log("server", `has deleted the audio of ${id}`);
      checkTranscribed(meeting, await this.view(meeting));
      for (const chunk of meeting.captures.flatMap(({ chunks }) => chunks)) chunk.deleted = true;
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
    const timeline = await world.read<Api["Timeline"]>(`/meetings/${meeting.id}/timeline`);
    world.log("viewer", `sees ${meeting.id}: ${timeline.rows.map(summary).join(", ")}`);
    checkTimeline(meeting, timeline);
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

  async #readBack(meeting: Meeting, { id, chunks }: Capture): Promise<void> {
    const url = `/api/v1/meetings/${meeting.id}/captures/${id}/audio`;
    const { status, body } = await this.#world.send({ method: "GET", url });
    const expected = Buffer.alloc((chunks.at(-1)?.end ?? 0) * BYTES_PER_MS);
    for (const { pcm, start } of chunks.filter(({ deleted }) => !deleted)) {
      expected.set(pcm, start * BYTES_PER_MS);
      this.#world.tally.count("chunk read back");
    }
    ensure(status === 200 && expected.equals(body.subarray(WAV_HEADER_BYTES)), "intact", () => {
      return `${id} does not read back as it was acknowledged (${status})`;
    });
  }

  async #run(what: "sweep" | "work"): Promise<void> {
    const { status, body } = await this.#world.send({ method: "POST", url: `/sim/${what}` });
    this.#world.log("server", what === "sweep" ? "sweeps" : "runs its jobs");
    ensure(status === 200, "answers", () => `the ${what} failed: ${body}`);
  }
}

function keepsAudio({ chunks }: Capture): boolean {
  return chunks.some(({ deleted }) => !deleted);
}

function summary(row: Api["Row"]): string {
  const place =
    row.kind === "pause" ? `${row.start_ms}+${row.duration_ms}` : `${row.start_ms}..${row.end_ms}`;
  return `${place} ${"cause" in row ? row.cause : row.kind}`;
}
