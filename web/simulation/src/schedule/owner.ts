import type { Inspector } from "../oracle/inspector.ts";
import type { Meeting } from "../oracle/model.ts";
import { type SpeechRow, type UnclearRow, unclearIn } from "../oracle/transcript.ts";
import type { Api } from "../settings.ts";
import { MADE_UP } from "../sound.ts";
import type { Happening } from "../tally.ts";
import { ensure, ensureSame } from "../violation.ts";
import type { World } from "../world/world.ts";

/** The meetings' owner at the page of a transcript, where no fault reaches. */
export class Owner {
  readonly #world: World;
  readonly #inspector: Inspector;
  #texts = 0;

  constructor(world: World, inspector: Inspector) {
    this.#world = world;
    this.#inspector = inspector;
  }

  /** May give an unclear row its words or dismiss it, and may correct or remove a speech row. */
  async edit(meeting: Meeting, { rows }: Api["Timeline"]): Promise<void> {
    const { speechRandom: random } = this.#world;
    const unclear = random.pick(unclearIn(rows));
    const speech = random.pick(rows.filter((row) => row.kind === "speech"));
    if (unclear && random.chance(0.3))
      await this.#write(meeting, unclear, "unclear row typed in", "unclear row dismissed");
    if (speech && speech.text !== MADE_UP && random.chance(0.5))
      await this.#write(meeting, speech, "row corrected", "row removed");
  }

  async keepAudio(meeting: Meeting): Promise<void> {
    await this.#ask("audio kept by choice", "PATCH", meeting, "", { keep_audio_days: 1 });
    this.#inspector.transcriptOf(meeting).isKept = true;
  }

  async retry(meeting: Meeting): Promise<void> {
    await this.#ask("retry", "POST", meeting, "/retry");
  }

  /** The old text must stand until all of the new is there. */
  async transcribeAgain(meeting: Meeting, { unchecked }: Api["Meeting"]): Promise<void> {
    const inspector = this.#inspector;
    const before = await inspector.view(meeting);
    await this.#ask("transcribing again", "POST", meeting, "/transcribe", { language: "auto" });
    await inspector.work({ engineLeaves: 0.4 });
    const { retranscription } = await this.#world.read<Api["Meeting"]>(`/meetings/${meeting.id}`);
    const outcome = !retranscription ? "ready" : retranscription.failure ? "failed" : "half done";
    this.#world.happened("server", `new transcript ${outcome}`);
    const after = await inspector.view(meeting);
    const waits = after.rows.some((row) => row.kind === "untranscribed" && !row.cause);
    ensure(!waits, "corrections", () => `${meeting.id} shows a transcript that is not complete`);
    // A late check may change the old text.
    if (outcome === "ready" || unchecked) return;
    const speech = ({ rows }: Api["Timeline"]) => rows.filter(({ kind }) => kind === "speech");
    ensureSame(speech(after), speech(before), "corrections", `the old text of ${meeting.id}`);
  }

  async #write(
    meeting: Meeting,
    row: SpeechRow | UnclearRow,
    withText: Happening,
    without: Happening,
  ): Promise<void> {
    this.#texts += 1;
    const text = this.#world.speechRandom.chance(0.7) ? `Text ${this.#texts}` : "";
    this.#world.log("owner", `writes "${text}" at ${row.start_ms}..${row.end_ms}`);
    await this.#ask(text ? withText : without, "PATCH", meeting, `/rows/${row.id}`, { text });
    this.#inspector.transcriptOf(meeting).noteWritten(row, text);
  }

  async #ask(what: Happening, method: string, { id }: Meeting, path: string, json?: object) {
    const url = `/api/v1/meetings/${id}${path}`;
    const { status, body } = await this.#world.sendJson(method, url, json);
    this.#world.tally.count(what);
    this.#world.log("owner", `${what}: ${id}`);
    ensure(status < 300, "answers", () => `${method} ${url} is answered ${status} ${body}`);
  }
}
