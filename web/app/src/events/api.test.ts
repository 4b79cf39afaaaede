import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { meetingEvents } from "./api.ts";

/** The sending ends of the responses. */
let bodies = [];
let answer = {};

beforeEach(() => {
  bodies = [];
  answer = { headers: { "content-type": "text/event-stream" } };
  vi.stubGlobal(
    "fetch",
    async () =>
      new Response(new ReadableStream({ start: (body) => void bodies.push(body) }), answer),
  );
  const held = new Set();
  const request = async (name, _, callback) => {
    if (held.has(name)) return callback(null);
    held.add(name);
    return callback({ name }).finally(() => held.delete(name));
  };
  vi.stubGlobal("navigator", { locks: { request } });
});
afterEach(() => vi.unstubAllGlobals());

function open() {
  const lines = [];
  const over = meetingEvents("user", "meeting")(
    (line) => lines.push(line),
    new AbortController().signal,
  );
  return { lines, over };
}

const send = (body, text) => body.enqueue(new TextEncoder().encode(text));

test("lines come whole, however the network cuts them", async () => {
  const { lines, over } = open();
  for (const piece of ["da", "ta: 1\n\n:", "\ndata: 2\n", "data: cut o"]) send(bodies[0], piece);
  bodies[0].close();
  await over;
  expect(lines).toEqual(["data: 1", "", ":", "data: 2"]);
});

test("a line without end ends the stream", async () => {
  const { lines, over } = open();
  send(bodies[0], "x".repeat(5000));
  await over;
  expect(lines).toEqual([]);
});

test.each([
  ["a refusal", { status: 429, headers: { "content-type": "application/problem+json" } }],
  ["a captive portal's page", { headers: { "content-type": "text/html" } }],
])("%s is not read", async (_, given) => {
  answer = given;
  const { lines, over } = open();
  send(bodies[0], "data: 1\n");
  await over;
  expect(lines).toEqual([]);
});

test("seven tabs open two streams, and one that ends makes room for another", async () => {
  const [first, , ...others] = Array.from({ length: 7 }, open);
  await Promise.all(others.map(({ over }) => over));
  expect(bodies).toHaveLength(2);

  bodies[0].close();
  await first.over;
  open();
  expect(bodies).toHaveLength(3);
});

test("a page that has no Web Locks opens no stream", async () => {
  vi.stubGlobal("navigator", {});
  await open().over;
  expect(bodies).toEqual([]);
});
