import { expect, test } from "vitest";
import { Browser } from "./support/browser.ts";
import { counting } from "./support/microphone.ts";
import { BUCKET_URL, type Fault, problem } from "./support/wire.ts";

const DIRECT = ["reserve", "bucket", "complete"];

async function recordWithBucket() {
  const browser = new Browser();
  browser.wire.hasBucket = true;
  return { browser, ...(await browser.record()) };
}

/** Every request about a chunk, whatever became of it. */
function steps({ wire }: Browser) {
  return wire.seen.map(({ kind }) => kind).filter((kind) => [...DIRECT, "chunk"].includes(kind));
}

test("a chunk is reserved, put in the bucket as told, and completed", async () => {
  const { browser, page } = await recordWithBucket();
  browser.wire.extra = ({ kind }) => (kind === "complete" ? { stop: "taken_over" } : {});
  await browser.run(5000);
  expect(steps(browser)).toEqual(DIRECT);
  const { fields } = browser.wire.of("reserve")[0];
  expect(fields).toMatchObject({ seq: 0, start: 0, bytes: 160_000 });
  const { body, ...request } = browser.wire.of("bucket")[0].request;
  const headers = { "x-signed": fields.sha256 };
  expect(request).toEqual({ method: "PUT", url: BUCKET_URL, headers, credentials: "omit" });
  expect(Buffer.from(counting(80_000).buffer).equals(body as Uint8Array)).toBe(true);
  expect(page.state.stopped?.cause).toEqual({ code: "taken_over" });
  expect(browser.store.audio.size).toBe(0);
});

test("the bucket's yes deletes nothing, and the server's does, also after a reload", async () => {
  const { browser, page } = await recordWithBucket();
  browser.wire.fault = ({ kind }) => (kind === "complete" ? "lost answer" : undefined);
  await browser.run(4875);
  expect(steps(browser)).toEqual(DIRECT);
  expect(browser.store.audio.size).toBe(1);
  page.crash();
  browser.wire.extra = ({ kind, fields }) => (kind === "reserve" ? { stored: fields } : {});
  await browser.load();
  expect(steps(browser)).toEqual([...DIRECT, "reserve"]);
  expect(browser.store.audio.size).toBe(0);
});

test.each<Fault>(["offline", "hang", problem(401, "unauthenticated"), problem(403, "forbidden")])(
  "after %j from the bucket, chunks go through the server for a while",
  async (fault) => {
    const { browser, page } = await recordWithBucket();
    browser.wire.fault = ({ kind }) => (kind === "bucket" ? fault : undefined);
    await browser.run(30_000);
    expect(steps(browser)).toEqual(["reserve", "bucket", ...Array(6).fill("chunk")]);
    expect(page.state).toMatchObject({ phase: "recording", held: null, unsent: [] });
    browser.wire.fault = () => undefined;
    await browser.run(300_000);
    expect(steps(browser).slice(-3)).toEqual(DIRECT);
  },
);

test.each([
  [1, [...DIRECT, ...DIRECT]],
  [2, [...DIRECT, ...DIRECT, "chunk"]],
])("an object that is missing %i times is sent again", async (times, expected) => {
  const { browser } = await recordWithBucket();
  const faults = Array(times).fill(problem(409, "object_missing"));
  browser.wire.fault = ({ kind }) => (kind === "complete" ? faults.pop() : undefined);
  await browser.run(4875);
  expect(steps(browser)).toEqual(expected);
  expect(browser.store.audio.size).toBe(0);
});

test("a chunk is set aside only when the way through the server refuses it too", async () => {
  const { browser, page } = await recordWithBucket();
  const no = problem(409, "meeting_ended");
  browser.wire.fault = ({ kind }) => (kind === "reserve" || kind === "chunk" ? no : undefined);
  await browser.run(4875);
  expect(steps(browser)).toEqual(["reserve", "chunk"]);
  expect(page.state.unsent).toMatchObject([{ problem: "meeting_ended" }]);
});
