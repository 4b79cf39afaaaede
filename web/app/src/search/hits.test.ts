import { expect, test } from "vitest";
import { byMeeting, nearHit } from "./hits.ts";

const marked = [{ text: "배포", hit: true }];
const hit = (meeting_id, kind) => ({ meeting_id, kind, title: "배포", parts: marked });

test("hits are grouped by meeting, and one in the title marks the title", () => {
  const found = byMeeting([hit("b", "speech"), hit("b", "title"), hit("a", "note")]);
  expect(found).toMatchObject([
    { meetingId: "b", title: marked, hits: [{ kind: "speech" }] },
    { meetingId: "a", title: [{ text: "배포", hit: false }], hits: [{ kind: "note" }] },
  ]);
});

test("a long run-up to a hit is cut between words, and never inside a character", () => {
  const lead = (text) => nearHit([{ text, hit: false }, ...marked])[0].text;
  expect(lead("short ")).toBe("short ");
  expect(lead("planning ".repeat(20))).toBe(`…${"planning ".repeat(4)}`);
  expect(lead(`${"🙂".repeat(50)} `)).toBe(`…${"🙂".repeat(39)} `);
});
