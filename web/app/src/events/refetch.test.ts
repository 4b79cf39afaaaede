import { MutationObserver } from "@tanstack/react-query";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { queryClient } from "../api/query-client.ts";
import { timelineQuery } from "../transcript/api.ts";
import { recorderFeed } from "../transcript/recorder-feed.ts";
import { streamedMeeting } from "./polling.ts";
import { OWN_CHANGE_WAIT_MS, refetchChanged } from "./refetch.ts";

vi.hoisted(() => {
  // A browser resolves the client's relative URLs against the page's.
  globalThis.Request = class extends Request {
    constructor(url, init) {
      super(new URL(url, "http://localhost"), init);
    }
  };
});

const query = timelineQuery("user", "meeting");
const settle = () => vi.advanceTimersByTimeAsync(0);
const changes = (cursor) => {
  const rows = [{ kind: "speech", id: cursor, start_ms: Number(cursor), end_ms: 9 }];
  return { cursor, rows, removed: [], duration_ms: 9 };
};
const shown = () => queryClient.getQueryData(query.queryKey).rows.map(({ id }) => id);

/** Every request so far. Each waits until it is answered here. */
let requests = [];
const cursors = () => requests.map(({ after }) => after);

async function answerWith(cursor) {
  requests.at(-1).resolve(Response.json(changes(cursor)));
  await vi.waitFor(() => expect(shown()).toContain(cursor));
  await settle();
}

beforeEach(async () => {
  vi.useFakeTimers();
  requests = [];
  vi.stubGlobal("fetch", ({ url }) => {
    const after = new URL(url).searchParams.get("after");
    return new Promise((resolve, reject) => requests.push({ after, resolve, reject }));
  });
  void queryClient.prefetchQuery(query);
  await settle();
  await answerWith("1");
  requests = [];
});
afterEach(() => {
  queryClient.clear();
  streamedMeeting.set(undefined);
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

test("events during a fetch cause one more, with the cursor that it brought", async () => {
  for (let event = 0; event < 4; event++) {
    void refetchChanged(query.queryKey);
    await settle();
  }
  expect(cursors()).toEqual(["1"]);
  await answerWith("2");
  await answerWith("3");
  expect(cursors()).toEqual(["1", "2"]);
  expect(shown()).toEqual(["1", "2", "3"]);
});

test("an event during a poll that fails is not lost", async () => {
  void queryClient.prefetchQuery(query);
  void refetchChanged(query.queryKey);
  await settle();
  requests[0].reject(new TypeError("The network is gone"));
  await settle();
  await answerWith("2");
  expect(cursors()).toEqual(["1", "1"]);
});

test("an event waits for the answer to the page's own change", async () => {
  let answerSave = () => {};
  const mutationFn = () =>
    new Promise((resolve) => {
      answerSave = resolve;
    });
  void new MutationObserver(queryClient, { mutationFn }).mutate();
  void refetchChanged(query.queryKey);
  await settle();
  expect(cursors()).toEqual([]);
  answerSave();
  await settle();
  expect(cursors()).toEqual(["1"]);
});

test("an action that takes long holds an event up only briefly", async () => {
  void new MutationObserver(queryClient, { mutationFn: () => new Promise(() => {}) }).mutate();
  void refetchChanged(query.queryKey);
  await vi.advanceTimersByTimeAsync(OWN_CHANGE_WAIT_MS);
  expect(cursors()).toEqual(["1"]);
});

test("the recorder's poll shows its rows while no events arrive", async () => {
  recorderFeed("user")({ meetingId: "meeting", changes: changes("2"), whole: true });
  await settle();
  expect([shown(), cursors()]).toEqual([["2"], []]);
});

test("the recorder's poll never takes back a row that an event brought", async () => {
  const feed = recorderFeed("user");
  const poll = () => feed({ meetingId: "meeting", changes: changes("1"), whole: true });
  streamedMeeting.set("meeting");
  poll();
  await settle();
  expect(cursors()).toEqual([]);

  void refetchChanged(query.queryKey);
  await settle();
  await answerWith("2");
  poll();
  await settle();
  expect(shown()).toEqual(["1", "2"]);
  expect(cursors()).toEqual(["1", "2"]);
});

test("the recorder's poll shows its rows when the page's own fetch fails", async () => {
  const feed = recorderFeed("user");
  const poll = () => feed({ meetingId: "meeting", changes: changes("2"), whole: true });
  streamedMeeting.set("meeting");
  poll();
  await settle();
  requests[0].reject(new TypeError("The network is gone"));
  await settle();
  poll();
  expect(shown()).toEqual(["2"]);
});
