import type { Notice, NoticeBody } from "../state.ts";

const MAX_NOTICES = 20;

/** What the page has to tell, with one notice of a kind for each meeting. */
export class Notices {
  all: readonly Notice[] = [];

  readonly #changed: () => void;
  #lastId = 0;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  add(meetingId: string, body: NoticeBody): void {
    this.#lastId += 1;
    const notice = { ...body, id: this.#lastId, meetingId };
    const earlier = this.all.find((one) => one.meetingId === meetingId && one.kind === body.kind);
    if (notice.kind === "slept" && earlier?.kind === "slept") {
      notice.durationMs += earlier.durationMs;
    }
    this.all = [...this.all.filter((one) => one !== earlier), notice].slice(-MAX_NOTICES);
    this.#changed();
  }

  drop(isOver: (notice: Notice) => boolean): void {
    this.all = this.all.filter((notice) => !isOver(notice));
    this.#changed();
  }
}

/** Whether a notice is about the recording's input, and so is out of date once recording stops. */
export function isAboutInput({ kind }: Notice): boolean {
  return kind === "microphone_changed" || kind === "sharing_stopped";
}
