import { expect, type Fault, inRoom, SAMPLES_PER_MS, silence, speech } from "../harness/index.ts";
import { line } from "./support/finished-meeting.ts";
import { SENTENCES, test } from "./support/speech-service.ts";

const [BUDGET, REPORT] = SENTENCES;
const CHUNK_MS = 30_000;

test.use({
  settings: ({ service }, use) =>
    use({ ...service.settings, "chunk-length": `${CHUNK_MS}ms`, "capture-lease": "5m" }),
});

/** Text can then come only from a chunk that was sealed early, and only after an event. */
const noPollsOrFullChunks: Fault = async (call, forward) => {
  const isFull = call.body.length === CHUNK_MS * SAMPLES_PER_MS * 2;
  return isFull || call.url.endsWith("/poll") ? null : forward(call);
};

test("a pause sends the sentence before it, and an event brings its text", async ({ laptop }) => {
  laptop.network.fail(noPollsOrFullChunks, /\/chunks\/|\/poll$/);
  const talk = [BUDGET, REPORT].flatMap((text) => [silence(3000), speech(text)]);
  laptop.play(inRoom(...talk, silence(120_000)));
  const tab = await laptop.open();
  await tab.start();

  await expect(line(tab, BUDGET)).toBeVisible();
  await expect(line(tab, REPORT)).toBeVisible();
  await expect(tab.status).toHaveText("Recording");
});
