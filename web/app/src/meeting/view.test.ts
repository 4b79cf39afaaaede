import { expect, test } from "vitest";
import { localMeetings, viewList, viewMeeting } from "./view.ts";

const viewer = { userId: "me", ownCaptures: new Set(["mine"]), current: true };
const stored = { id: "m", title: "", owner_id: "me", held_at: 5, duration_ms: 1000 };
const server = (state, more = {}) => ({ ...stored, state, lease: null, ...more });
const local = (more = {}) => ({ id: "m", title: "", createdAt: 9, durationMs: 4000, ...more });
const leased = (capture_id) => server("recording", { lease: { capture_id, device: "Phone" } });

test.each([
  [
    "this page records, whatever the server last said",
    leased("theirs"),
    local({ recording: true }),
    "recording_here",
  ],
  ["another window holds the lease", leased("theirs"), undefined, "recording_elsewhere"],
  ["the lease is this page's, whose close is on its way", leased("mine"), local(), "paused"],
  ["the lease has expired", server("recording"), undefined, "out_of_touch"],
  [
    "the sweep closed the capture",
    server("paused", { interrupted: true }),
    undefined,
    "interrupted",
  ],
  [
    "its file is still going up",
    server("paused", { import: { stage: "uploading" } }),
    undefined,
    "importing",
  ],
  ["its End waits here", leased("theirs"), local({ ending: true }), "ending"],
  ["it was ended elsewhere while audio waits here", server("done"), local(), "done"],
  [
    "it was cut off here, and the server does not know",
    leased("mine"),
    local({ interrupted: true }),
    "interrupted",
  ],
  ["the server has not heard of it", undefined, local({ onlyHere: true }), "paused"],
])("the status when %s", (_case, meeting, waiting, status) => {
  expect(viewMeeting(meeting, waiting, viewer).status).toBe(status);
});

test("a saved copy does not claim that a device is recording now", () => {
  const view = viewMeeting(leased("theirs"), undefined, { ...viewer, current: false });
  expect(view.status).toBe("out_of_touch");
});

test("after a reload with no network, the meeting that this browser recorded is paused", () => {
  const view = viewMeeting(leased("earlier"), local(), { ...viewer, current: false });
  expect(view.status).toBe("paused");
});

test("another member's meeting is not the viewer's to record", () => {
  expect(viewMeeting(server("paused", { owner_id: "them" }), undefined, viewer).owned).toBe(false);
});

test("the list has each meeting once, with those from the outbox in their places", () => {
  const listed = [server("paused"), server("done", { id: "old", held_at: 1 })];
  const waiting = [local(), local({ id: "new", onlyHere: true })];
  expect(viewList(listed, waiting, viewer)).toMatchObject([
    { id: "new", onlyHere: true, owned: true },
    { id: "m", waiting: true, durationMs: 4000 },
    { id: "old", waiting: false },
  ]);
});

test("what pages select holds still while a recording runs", () => {
  const at = (durationMs) => ({
    recording: { meetingId: "m", elapsedMs: durationMs },
    meetings: { m: local({ durationMs, waitingMs: durationMs }) },
  });
  expect(localMeetings(at(61_250))).toEqual(localMeetings(at(250)));
});
