// From the end of a sentence to its text on the recording page, and the requests that this takes.
// SAMPLES names a folder with clips in `en`, or in the folder that SPOKEN names. The server has its
// default settings, and those in SERVER_ARGS. It fails only if the run breaks.

import {
  concat,
  expect,
  type Fault,
  inRoom,
  LABELLING,
  lengthMs,
  type Server,
  silence,
  type Tab,
  test,
} from "@ieum/e2e";
import type { Timeline } from "@ieum/e2e/server";
import { decode, listClips } from "./clips.ts";

const TALK_MS = 120_000;
const BETWEEN_CLIPS_MS = 700;
/** A stream must pass unwatched, since watching waits for an answer's end. */
const ALL_BUT_STREAMS = /^\/api\/(?!.*\/events$)/;

interface Sentence {
  readonly text: string;
  /** On the meeting's timeline. */
  readonly endMs: number;
}

/** What the transcript showed from this moment on. */
interface Shown {
  readonly atMs: number;
  readonly text: string;
}

test("the delay of live text", async ({ server, newDevice }) => {
  await server.kill();
  const defaults = { IEUM_FINAL_MODEL: undefined, IEUM_PROVISIONAL_WORDS: undefined };
  await server.start({ ...LABELLING, ...toSettings(process.env.SERVER_ARGS ?? "") }, defaults);
  await server.modelReady();

  const talk = await makeTalk(process.env.SPOKEN ?? "en");
  const laptop = await newDevice({ witnessed: false, shell: true });
  laptop.play(inRoom(talk, silence(60_000)));
  const traffic = new Traffic();
  laptop.network.fail(traffic.watch, ALL_BUT_STREAMS);
  const tab = await laptop.open();
  await tab.button("Start recording").click();
  const shown = await watchTranscript(tab);
  await expect
    .poll(() => transcribedMs(server), { intervals: [3000] })
    .toBeGreaterThan(lengthMs(talk));
  const { sentences, startedAtMs } = traffic;
  const delayOf = ({ text, endMs }: Sentence): number | undefined => {
    const saidAtMs = startedAtMs + endMs;
    // Only the last words, since a change of speaker may split a row before it is drawn.
    const ending = text.split(" ").slice(-3).join(" ");
    const first = shown.find((one) => one.atMs > saidAtMs && one.text.includes(ending));
    return first && first.atMs - saidAtMs;
  };
  expect(sentences).not.toEqual([]);
  await expect.poll(() => sentences.filter((one) => delayOf(one) === undefined)).toEqual([]);

  const delays = sentences.flatMap((one) => delayOf(one) ?? []).sort((a, b) => a - b);
  const [median, p90, worst] = [0.5, 0.9, 1].map((share) =>
    ((delays[Math.ceil(share * delays.length) - 1] ?? Number.NaN) / 1000).toFixed(1),
  );
  const [all, chunks, polls, fetches] = [/./, /chunk/, /poll/, /fetch/].map((kind) =>
    traffic.perMinute(kind, lengthMs(talk)).toFixed(0),
  );
  console.log(
    `${delays.length} sentences in ${Math.round(lengthMs(talk) / 1000)} s:`,
    `text after ${median} s (median), ${p90} s (p90), ${worst} s (worst)\n` +
      `${all} requests a minute: ${chunks} for chunks, ${polls} polls, ${fetches} fetches`,
  );
});

/** What passes between the browser and the server. */
class Traffic {
  /** As they were first written. Rows that replace them later are left out. */
  readonly sentences: Sentence[] = [];
  /** The date of the first sample. */
  startedAtMs = Number.NaN;

  readonly #requests: { atMs: number; kind: "chunk" | "poll" | "fetch" }[] = [];

  readonly watch: Fault = async (call, forward) => {
    const [atMs, { method, url, body }] = [Date.now(), call];
    const kind = url.includes("/chunks/") ? "chunk" : url.endsWith("/poll") ? "poll" : "fetch";
    this.#requests.push({ atMs, kind });
    if (method === "PUT" && /\/captures\/[^/]+$/.test(url) && Number.isNaN(this.startedAtMs)) {
      this.startedAtMs = atMs - JSON.parse(body.toString()).started_ms_ago;
    }
    const answer = await forward(call);
    if (answer.status === 200 && /\/(poll|changes)\b/.test(url)) {
      this.#noteSentences(JSON.parse(answer.body.toString()));
    }
    return answer;
  };

  perMinute(kind: RegExp, durationMs: number): number {
    const counted = this.#requests.filter((request) => {
      const sinceMs = request.atMs - this.startedAtMs;
      return kind.test(request.kind) && sinceMs >= 0 && sinceMs < durationMs;
    });
    return (counted.length * 60_000) / durationMs;
  }

  #noteSentences({ rows }: Pick<Timeline, "rows">): void {
    for (const row of rows) {
      const isNew = (row.start_ms + row.end_ms) / 2 > (this.sentences.at(-1)?.endMs ?? 0);
      if (row.kind === "speech" && isNew)
        this.sentences.push({ text: row.text, endMs: row.end_ms });
    }
  }
}

async function makeTalk(language: string): Promise<Int16Array> {
  let talk = silence(1000);
  for (const clip of await listClips(language)) {
    if (lengthMs(talk) >= TALK_MS) break;
    talk = concat(talk, await decode(clip), silence(BETWEEN_CLIPS_MS));
  }
  return talk;
}

/** The list grows as the transcript changes. The page dates each change itself. */
async function watchTranscript({ page, transcript }: Tab): Promise<Shown[]> {
  const shown: Shown[] = [];
  await page.exposeFunction("noteShown", (one: Shown) => shown.push(one));
  await transcript.evaluate((element) => {
    const { noteShown } = window as unknown as { noteShown(one: Shown): void };
    const note = (): void => noteShown({ atMs: Date.now(), text: element.textContent ?? "" });
    const everything = { subtree: true, childList: true, characterData: true };
    new MutationObserver(note).observe(element, everything);
  });
  return shown;
}

async function transcribedMs(server: Server): Promise<number> {
  const { rows, totals } = await server.timeline();
  return rows.find(({ kind }) => kind === "untranscribed")?.start_ms ?? totals.duration_ms;
}

/** From flags such as `--model base --speakers=off`. */
function toSettings(args: string): Record<string, string> {
  const flags = [...args.matchAll(/--([\w-]+)[=\s]+(\S+)/g)];
  return Object.fromEntries(flags.map(([, name, value]) => [name, value]));
}
