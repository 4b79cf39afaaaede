/** Nothing is lost, doubled or mixed. */

import { DURATIONS, LONGEST_BLOCK_MS, slackMs } from "../settings.ts";
import { describe, markOf, realMsOf } from "../sound.ts";
import { Spans } from "../spans.ts";
import { ensure } from "../violation.ts";
import type { World } from "../world/world.ts";
import type { Ledger } from "./ledger.ts";
import type { Meeting } from "./model.ts";
import { IMPORT_TITLE, pressBehind } from "./presses.ts";
import { mayBeFull, stoppedAtLimit } from "./stops.ts";
import { misdatingMs } from "./time.ts";
import type { Press, Truth } from "./truth.ts";

const CRASH_COST_MS = 500;

/** Runs at every commit to a device's disk, with the audio that left it. */
export function checkDeletion({ acknowledged }: Ledger, deleted: Spans): void {
  const lost = deleted.minus(acknowledged);
  ensure(lost.isEmpty, "kept", () => `${describe(lost)} is deleted, and the server lacks it`);
}

/** `unsent` is what the pages offer for download once all else has gone up. */
export function checkAllKept({ truth, ledger }: World, unsent: Spans): void {
  const lost = truth.stored.minus(ledger.acknowledged).minus(unsent);
  ensure(lost.isEmpty, "kept", () => `${describe(lost)} is neither on the server nor listed`);
  const both = unsent.within(ledger.acknowledged);
  ensure(both.isEmpty, "once", () => `${describe(both)} is on the server, and listed as unsent`);
}

/** What a microphone heard while its page said "recording" reached the outbox. */
export function checkLosses(world: World): void {
  const { truth, ledger, tally } = world;
  for (const press of truth.presses.filter(({ acceptedAtMs }) => acceptedAtMs !== undefined)) {
    const lost = press.heard.minus(truth.stored).minus(ledger.acknowledged);
    tally.audioMs += press.heard.size;
    const [first] = lost.parts;
    if (!first) continue;
    const isTail = press.heard.within(Spans.of(first.start, Infinity)).size === lost.size;
    // What another stop flushes out may be what reaches the limit: the last block, or all the audio
    // of a press that still waited for the server's answer.
    const { acceptedAtMs = 0, offAtMs = Infinity } = press;
    const isFlushed = lost.size <= LONGEST_BLOCK_MS || offAtMs <= acceptedAtMs;
    const atLimit = stoppedAtLimit(world, press) || (isFlushed && mayBeFull(world, press));
    ensure(isTail && (atLimit || mayLose(lost, press)), "crash-cost", () => {
      return `${describe(lost)} never reached the outbox`;
    });
    if (press.died) tally.worstCrashLossMs = Math.max(tally.worstCrashLossMs, lost.size);
  }
}

/** Each track holds one press's audio, in order, under its device's name and in its meeting. */
export function checkTracks(truth: Truth, meeting: Meeting): void {
  for (const capture of meeting.captures) {
    const press = pressBehind(truth, capture);
    const runs = capture.chunks.flatMap((chunk) => chunk.runs);
    const holds = (): string => `${capture.id} holds ${describe(new Spans(runs))}`;
    for (const [index, { start }] of runs.entries()) {
      ensure(truth.pressOf(start) === press, "own-track", holds);
      ensure(start >= (runs[index - 1]?.end ?? 0), "own-track", () => `${holds()}, out of order`);
    }
    // A page that died while it started never said which meeting it made. It has to be a new one.
    const isFirst = ({ atMs }: Press): boolean =>
      truth.presses.every((other) => other.meetingId !== meeting.id || other.atMs > atMs);
    const isOwn = press && (press.meetingId ? press.meetingId === meeting.id : isFirst(press));
    const belongs = isOwn || meeting.title === IMPORT_TITLE;
    ensure(!press || (belongs && press.device === capture.dating.from), "own-track", holds);
  }
}

/** Audio may miss its own meeting only by being recorded after the end, or past the limit. */
export function checkSetAside({ truth, ledger }: World): void {
  const own = [...ledger.meetings.values()].filter(({ title }) => title !== IMPORT_TITLE);
  const chunks = own.flatMap(({ captures }) => captures.flatMap((capture) => capture.chunks));
  const aside = truth.stored.minus(new Spans(chunks.flatMap(({ runs }) => runs)));
  for (const span of aside.minus(ledger.overLimit).parts) {
    const press = truth.pressOf(span.start);
    const meeting = ledger.meetings.get(press.meetingId ?? "");
    // Another tab may resume a meeting in the moment before its refused start is taken back.
    const wasStarted = (one: Press): boolean => one.isStart && one.meetingId === press.meetingId;
    if (!meeting && !truth.presses.some(wasStarted)) continue;
    const endedAtMs = meeting?.endedAtMs ?? Infinity;
    const doubtMs = press.device.doubtMs(press.atMs, Infinity);
    const marginMs =
      slackMs(DURATIONS.max_recording_ms) + doubtMs + (meeting ? misdatingMs(truth, meeting) : 0);
    ensure(realMsOf(span.start) > endedAtMs - marginMs, "set-aside", () => {
      return `${describe(new Spans([span]))} is set aside, and its meeting ended at ${endedAtMs}`;
    });
  }
}

/** A recording that stops on waking does not keep the moment that woke it. */
function mayLose(lost: Spans, press: Press): boolean {
  const { died, device, atMs, offAtMs = 0, acceptedAtMs = 0 } = press;
  // Nothing is to be recorded after a long sleep, but a page that is still starting finds out late.
  const sleptLong = device.seemedAsleepMs(atMs, acceptedAtMs) > DURATIONS.interrupt_after_ms - 500;
  const fromMs = sleptLong ? acceptedAtMs : 0;
  const { size } = lost.within(Spans.of(markOf(press.number, fromMs), Infinity));
  const justWoke = sleptLong || device.seemedAsleepMs(offAtMs - 1000, offAtMs) > 0;
  return size <= (died || justWoke ? CRASH_COST_MS : 0);
}
