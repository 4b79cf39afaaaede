import type { KnownMeeting, StartResult } from "@ieum/recorder/engine";
import { IMPORT_TITLE } from "../oracle/presses.ts";
import type { Page } from "../world/page.ts";
import type { World } from "../world/world.ts";

/** The meetings' owner, who goes from device to device and presses what the pages offer. */
export class Person {
  /** Once set, they start nothing new. */
  isDone = false;

  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  /** Goes on with a meeting that the page knows of, or starts one. */
  record(page: Page): void {
    const { random, ledger } = this.#world;
    const meetingId = this.#choose(page);
    const isOver = ledger.meetings.get(meetingId ?? "")?.endedAtMs !== undefined;
    if (!meetingId || random.chance(isOver ? 0.7 : 0.12)) this.start(page);
    else if (ledger.meetings.get(meetingId)?.open && random.chance(0.5))
      this.#takeOver(page, meetingId);
    else this.#resume(page, meetingId);
  }

  start(page: Page): void {
    this.#press(page, "Record", undefined, (engine) => engine.start({ title: "Meeting" }));
  }

  pause(page: Page): void {
    if (!page.isUsable || !page.press) return;
    this.#world.happened(page.name, "pause");
    page.askToStop("asked");
    this.#world.scheduler.watch(page.engine.pause());
  }

  end(page: Page, meetingId = page.press?.meetingId ?? this.#choose(page)): void {
    if (!page.isUsable || !meetingId) return;
    const { truth, scheduler, nowMs } = this.#world;
    this.#world.log(page.name, `presses End on ${meetingId}`);
    const press = { device: page.device.history, atMs: nowMs, meetingId, confirmed: false };
    truth.ends.push(press);
    if (page.press?.meetingId === meetingId) page.askToStop("asked");
    scheduler.watch(
      page.engine.end(meetingId).then(() => Object.assign(press, { confirmed: true })),
    );
  }

  importUnsent(page: Page): void {
    const [unsent] = page.engine.getState().unsent;
    if (!page.isUsable || !unsent) return;
    const { truth, scheduler, nowMs } = this.#world;
    this.#world.happened(page.name, "import");
    const device = page.device.history;
    truth.ends.push({ device, atMs: nowMs, meetingId: undefined, confirmed: false });
    // It rejects if another tab has just imported the same audio.
    scheduler.watch(
      page.engine.importUnsent(unsent.meetingId, { title: IMPORT_TITLE }).catch(() => {}),
    );
  }

  /** Mostly the latest. It may be one that the server has not heard of. */
  #choose(page: Page): string | undefined {
    const { random, ledger } = this.#world;
    const shared = [...ledger.meetings.values()].filter(({ title }) => title !== IMPORT_TITLE);
    const local = Object.values(page.engine.getState().meetings).filter(
      ({ onlyHere, ending }) => onlyHere && !ending,
    );
    const ids = [...shared, ...local].map(({ id }) => id);
    return random.chance(0.85) ? ids.at(-1) : random.pick(ids);
  }

  #resume(page: Page, meetingId: string): void {
    this.#press(page, "Resume", meetingId, (engine) => engine.resume(this.#known(meetingId)));
  }

  #takeOver(page: Page, meetingId: string, captureId?: string): void {
    const replaces = captureId ?? this.#world.ledger.meetings.get(meetingId)?.newest?.id;
    if (!replaces) return;
    this.#press(page, "Take over", meetingId, (engine) =>
      engine.takeOver(this.#known(meetingId), replaces),
    );
  }

  #press(
    page: Page,
    button: string,
    meetingId: string | undefined,
    command: Parameters<Page["record"]>[1],
  ): void {
    if (this.isDone || !page.isUsable || page.press) return;
    const { scheduler, tally } = this.#world;
    this.#world.log(page.name, `presses ${button}${meetingId ? ` on ${meetingId}` : ""}`);
    if (page.device.pages.some((other) => other.press)) tally.count("press in a second tab");
    const pressed = page.record(meetingId, command).then((result) => {
      if (result.ok && button === "Resume") tally.count("resume");
      this.#react(page, meetingId, result);
    });
    scheduler.watch(pressed);
  }

  /** Mostly takes what the refusal's dialog offers. */
  #react(page: Page, meetingId: string | undefined, result: StartResult): void {
    if (result.ok) return;
    const { random, tally } = this.#world;
    const { refusal } = result;
    tally.count("press refused");
    if (random.chance(0.2)) return;
    page.after(random.between(200, 1500), () => {
      if (refusal.code === "lease_held" && meetingId)
        this.#takeOver(page, meetingId, refusal.captureId);
      if (refusal.code === "other_tab" && meetingId) this.#takeOver(page, meetingId);
      if (refusal.code !== "meeting_in_progress" || this.isDone) return;
      if (random.chance(0.5)) return this.#resume(page, refusal.meetingId);
      this.end(page, refusal.meetingId);
      page.after(random.between(70, 300), () => this.start(page));
    });
  }

  /** A page that cannot reach the server may have an old idea of the length. */
  #known(id: string): KnownMeeting {
    const { ledger, random } = this.#world;
    const lengthMs = ledger.meetings.get(id)?.covered.size ?? 0;
    return { id, title: "Meeting", duration_ms: random.chance(0.8) ? lengthMs : 0 };
  }
}
