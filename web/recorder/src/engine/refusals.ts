import type { ServerRefusal } from "../state.ts";
import type { Problem } from "../wire.ts";
import type { Context } from "./context.ts";
import {
  type CreateEntry,
  type Entry,
  isContent,
  isSendable,
  type OpenEntry,
  type Sendable,
} from "./entries.ts";

/** Clears a refused entry out of the way, discarding no audio or note. `sent` is as it was sent. */
export function settleRefusal(context: Context, sent: Sendable, problem: Problem): void {
  const { outbox } = context;
  if (!outbox.has(sent.key)) return;
  switch (sent.kind) {
    case "create":
    case "open":
      settleOpening(context, sent, problem);
      return;
    case "chunk":
    case "note":
      outbox.edit({ put: [{ ...sent, aside: problem.code }] });
      return;
    case "close":
    case "end":
      outbox.remove([sent]);
      // There is nothing left to pause or end.
      if (problem.code === "not_found") return;
      context.notice(sent.meetingId, { kind: `${sent.kind}_dropped`, problem: problem.code });
  }
}

export function describeRefusal(problem: Problem): ServerRefusal {
  const { code, meeting_id: meetingId, capture_id: captureId, device } = problem;
  if (code === "meeting_in_progress" && meetingId) return { code, meetingId };
  if (code === "lease_held" && captureId) return { code, captureId, device: device ?? "" };
  if (code === "taken_over" || code === "meeting_ended" || code === "length_limit") return { code };
  return { code: "refused", problem: code };
}

function settleOpening({ outbox }: Context, sent: CreateEntry | OpenEntry, problem: Problem): void {
  const affected = outbox.all().filter((entry) => dependsOn(entry, sent));
  const hasAudio = affected.some(
    (entry) => entry.kind === "chunk" || (entry.kind === "capture" && !entry.closed),
  );
  if (hasAudio && !sent.backlog) {
    outbox.edit({ put: [{ ...sent, backlog: true }] });
    return;
  }
  const requests = affected.filter((entry) => isSendable(entry) && !isContent(entry));
  const aside = affected.filter(isContent).map((entry) => ({ ...entry, aside: problem.code }));
  outbox.remove(requests, aside);
}

function dependsOn(entry: Entry, opening: CreateEntry | OpenEntry): boolean {
  if (opening.kind === "create") return entry.meetingId === opening.meetingId;
  return "captureId" in entry && entry.captureId === opening.captureId;
}
