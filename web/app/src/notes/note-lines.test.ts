import { expect, test } from "vitest";
import { withNotes } from "../transcript/timeline.ts";
import { noteLines } from "./note-lines.ts";

test("notes from the server and the outbox stand once each, in their places among the rows", () => {
  const stored = [{ id: "both", at_ms: 5000, text: "" }];
  const local = [
    { id: "both", atMs: 100, text: "", problem: null },
    { id: "waits", atMs: 9000, text: "", problem: null },
    { id: "refused", atMs: 2000, text: "", problem: "forbidden" },
  ];
  const rows = [0, 5000, 8000].map((start_ms) => ({ id: `row ${start_ms}`, start_ms }));
  const lines = withNotes(rows, noteLines(stored, local));
  expect(lines.map(({ id, state }) => state ?? id)).toEqual([
    "row 0",
    "refused",
    "row 5000",
    "stored",
    "row 8000",
    "waiting",
  ]);
});
