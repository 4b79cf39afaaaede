import { createHash } from "node:crypto";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiError } from "../api/client.ts";
import { fingerprint, upload } from "./upload.ts";

const TEXT = "0123456789abcdefghijklmnopq";
const PART_BYTES = 4;
const PARTS = [0, 1, 2, 3, 4, 5, 6];

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "Date"] }));
afterEach(() => void vi.useRealTimers());

/** `fault` may throw in place of any request. */
function setUp(fault = (_request) => {}, stored = new Map()) {
  const seen = { requests: [], progress: [], held: [], stored };
  const ask = (request) => {
    seen.requests.push({ request, at: Date.now() });
    fault(request);
  };
  const missing = () => PARTS.filter((index) => !stored.has(index));
  const to = {
    async announce() {
      ask("announce");
      return { part_bytes: PART_BYTES, missing: missing() };
    },
    async send({ index, bytes, sha256 }) {
      ask(index);
      expect(sha256).toBe(createHash("sha256").update(bytes).digest("hex"));
      stored.set(index, new TextDecoder().decode(bytes));
    },
    async complete() {
      ask("complete");
      if (missing().length > 0) throw new ApiError("parts_missing", 409);
    },
  };
  const watcher = {
    progress: (bytes) => seen.progress.push(bytes),
    held: (error) => seen.held.push(error?.code),
  };
  async function run(file = new Blob([TEXT]), signal = new AbortController().signal) {
    let outcome = null;
    upload(file, to, watcher, signal).then(
      () => (outcome = PARTS.map((index) => stored.get(index)).join("")),
      (error) => (outcome = error instanceof ApiError ? error.code : error.name),
    );
    while (outcome === null) {
      await new Promise(setImmediate);
      await vi.advanceTimersToNextTimerAsync();
    }
    return outcome;
  }
  const tries = (request) => seen.requests.filter((one) => one.request === request);
  return { run, seen, tries };
}

function failing(request, times, error) {
  let left = times;
  return (asked) => {
    if (asked === request && left-- > 0) throw error;
  };
}

test("only the missing parts go up, and progress starts from what is there", async () => {
  const { run, seen } = setUp(
    undefined,
    new Map([
      [0, "0123"],
      [6, "opq"],
    ]),
  );
  expect(await run()).toBe(TEXT);
  const requests = seen.requests.map(({ request }) => request);
  expect(requests.toSorted()).toEqual([1, 2, 3, 4, 5, "announce", "complete"]);
  expect(seen.progress).toEqual([7, 11, 15, 19, 23, 27]);
});

test.each([
  ["no answer", 2, new ApiError("unreachable")],
  ["a proxy's 413", 2, new ApiError("unreachable", 413)],
  ["a 503", "announce", new ApiError("unavailable", 503)],
  ["a login that ran out", "complete", new ApiError("unauthenticated", 401)],
])("%s is waited out, for longer each time", async (_name, request, error) => {
  const { run, seen, tries } = setUp(failing(request, 12, error));
  expect(await run()).toBe(TEXT);
  const times = tries(request).map(({ at }) => at);
  const waits = times.slice(1).map((at, index) => at - times[index]);
  expect(waits).toHaveLength(12);
  expect(waits[0]).toBeLessThanOrEqual(1000);
  expect(waits.at(-1)).toBeGreaterThanOrEqual(7500);
  expect(Math.max(...waits)).toBeLessThanOrEqual(15_000);
  expect(seen.held).toContain(error.code);
  expect(seen.held.at(-1)).toBeUndefined();
});

test("a damaged part goes again, but not for ever", async () => {
  const damaged = new ApiError("checksum_mismatch", 422);
  expect(await setUp(failing(1, 2, damaged)).run()).toBe(TEXT);
  expect(await setUp(failing(1, 99, damaged)).run()).toBe("checksum_mismatch");
});

test("a part that the server has lost goes again", async () => {
  const stored = new Map();
  const { run, tries } = setUp((request) => {
    if (request === "complete" && tries("complete").length === 1) stored.delete(3);
  }, stored);
  expect(await run()).toBe(TEXT);
  expect([tries(2).length, tries(3).length]).toEqual([1, 2]);
});

test("a refusal ends it, along with the parts that were being retried", async () => {
  const { run, tries } = setUp((request) => {
    if (request === 0) throw new ApiError("unreachable");
    if (request === 5) throw new ApiError("not_found", 404);
  });
  expect(await run()).toBe("not_found");
  const before = tries(0).length;
  await vi.advanceTimersByTimeAsync(60_000);
  expect([tries(0).length, tries(5).length, tries("complete").length]).toEqual([before, 1, 0]);
});

test("a cancelled upload is never completed", async () => {
  const controller = new AbortController();
  const { run, tries } = setUp((request) => request === 1 && controller.abort());
  expect(await run(undefined, controller.signal)).toBe("AbortError");
  expect(tries("complete")).toEqual([]);
});

test("a file that can no longer be read says so", async () => {
  const gone = {
    size: 27,
    slice: () => ({ size: 4, arrayBuffer: () => Promise.reject(new Error()) }),
  };
  expect(await setUp().run(gone)).toBe("file_unreadable");
});

test("a file is known by its name and content, not by its date", async () => {
  const print = (text, lastModified) => fingerprint(new File([text], "a.wav", { lastModified }));
  expect(await print("same", 1)).toBe(await print("same", 2));
  expect(await print("same", 1)).not.toBe(await print("sane", 1));
});
