/** A run in which one of these never happens has not tested it, and fails. */
export const EXPECTED = {
  faults: [
    "request while offline",
    "request that hangs",
    "request lost",
    "request held up",
    "answer lost",
    "duplicate",
    "late duplicate",
    "5xx or 429",
    "foreign answer",
    "401",
    "crash while recording",
    "crash during a write",
    "reload while recording",
    "store failure",
    "microphone lost",
    "stall",
    "short sleep",
    "long sleep",
    "wrong date",
    "clock jump forward",
    "clock jump back",
    "server killed",
    "words skipped",
    "one word for many",
    "empty answer",
    "text made up",
    "engine away",
    "witness away",
  ],
  outcomes: [
    "pause",
    "resume",
    "press refused",
    "press in a second tab",
    "takeover",
    "new capture after sleep",
    "new capture after the sweep",
    "went on beside a meeting in progress",
    "stop after sleep",
    "stop for a login",
    "stop at the length limit",
    "open refused",
    "backlog capture",
    "backlog meeting",
    "chunk sealed at a pause",
    "chunk acknowledged again",
    "chunk for a closed capture",
    "chunk after the end",
    "audio after deletion",
    "overlapping captures",
    "set aside",
    "import",
    "swept",
    "ended by a person",
    "ended while another records",
    "stale End refused",
    "ended by retention",
    "unrecorded: sleep",
    "unrecorded: microphone",
    "unrecorded: not_uploaded",
    "pause row: paused",
    "pause row: interrupted",
    "speech row",
    "words read again",
    "unclear row played",
    "unclear row past its date",
    "unclear row typed in",
    "unclear row dismissed",
    "row corrected",
    "row removed",
    "same word shown once",
    "different words both shown",
    "waiting for the witness",
    "failed for no words",
    "retry",
    "audio kept by choice",
    "transcribing again",
    "new transcript ready",
    "new transcript half done",
    "new transcript failed",
    "poll compared",
    "chunk read back",
  ],
} as const;

export type Happening = (typeof EXPECTED)[keyof typeof EXPECTED][number];

/** How often each thing really happened, as opposed to being scheduled. */
export class Tally {
  readonly #counts = new Map<Happening, number>();
  worstCrashLossMs = 0;
  audioMs = 0;
  requests = 0;

  count(what: Happening): void {
    this.#counts.set(what, (this.#counts.get(what) ?? 0) + 1);
  }

  get missing(): Happening[] {
    return Object.values(EXPECTED).flatMap((all) => all.filter((one) => !this.#counts.has(one)));
  }

  toString(): string {
    const cell = (what?: Happening): string =>
      what ? `${String(this.#counts.get(what) ?? 0).padStart(8)}  ${what.padEnd(28)}` : "";
    const lines = EXPECTED.outcomes.map((outcome, index) => {
      return (cell(EXPECTED.faults[index]).padEnd(38) + cell(outcome)).trimEnd();
    });
    return [
      `${"".padEnd(10)}${"Faults".padEnd(38)}Outcomes`,
      ...lines,
      `${Math.round(this.audioMs / 1000)} s of audio, ${this.requests} requests. ` +
        `The worst crash cost ${this.worstCrashLossMs} ms.`,
    ].join("\n");
  }
}
