/** Audio sits at its real time, and time without audio has its true cause. */

import { type Api, DURATIONS, LONGEST_BLOCK_MS, slackMs } from "../settings.ts";
import { markOf, realMsOf } from "../sound.ts";
import { Spans } from "../spans.ts";
import { ensure } from "../violation.ts";
import type { World } from "../world/world.ts";
import { type Capture, type Hole, type Meeting, pauseCause } from "./model.ts";
import { IMPORT_TITLE, pressBehind, wasAskedToStop } from "./presses.ts";
import type { Press, Truth } from "./truth.ts";

/** A request that takes longer than this was held up by a fault, which no slack covers. */
const USUAL_TRANSIT_MS = 300;

export function checkPositions(truth: Truth, meeting: Meeting): void {
  for (const capture of meeting.captures) {
    const { meantMs, sentAtMs, transitMs, aheadMs, from } = capture.dating;
    const heldUpMs = transitMs > USUAL_TRANSIT_MS ? transitMs : 0;
    const inheritedMs = Math.min(
      capture.startedAtMs - meantMs - transitMs,
      misdatingMs(truth, meeting, capture),
    );
    for (const chunk of capture.chunks) {
      let positionMs = chunk.start;
      for (const { start, end } of chunk.runs) {
        const realMs = realMsOf(start);
        const doubtMs = from.doubtMs(
          truth.pressOf(start).atMs,
          Math.max(realMs + LONGEST_BLOCK_MS, sentAtMs),
        );
        const ensureNear = (who: string, startMs: number, toleranceMs: number): void =>
          ensure(Math.abs(startMs + positionMs - realMs) <= toleranceMs, "real-time", () => {
            const place = `${who} puts ${realMs} ms of ${capture.id} at ${startMs + positionMs}`;
            return `${place}, more than ${toleranceMs} off (now was ${aheadMs} ahead)`;
          });
        ensureNear("the device", meantMs, doubtMs);
        ensureNear(
          "the server",
          capture.startedAtMs,
          slackMs(positionMs) + doubtMs + heldUpMs + inheritedMs,
        );
        positionMs += end - start;
      }
    }
  }
}

/**
 * How far faults may have pushed the meeting's now ahead: audio that is dated too late does, and
 * a capture that opens meanwhile inherits that.
 */
export function misdatingMs(truth: Truth, meeting: Meeting, except?: Capture): number {
  const errors = meeting.captures.map((capture) => {
    const { from, sentAtMs, transitMs } = capture.dating;
    const press = pressBehind(truth, capture);
    if (capture === except) return 0;
    const untilMs = Math.max(sentAtMs, press?.offAtMs ?? 0);
    return (transitMs > USUAL_TRANSIT_MS ? transitMs : 0) + from.doubtMs(press?.atMs ?? 0, untilMs);
  });
  return errors.reduce((sum, errorMs) => sum + errorMs, 0);
}

export function checkCauses(world: World, meeting: Meeting): void {
  if (meeting.title === IMPORT_TITLE) return;
  for (const capture of meeting.captures) {
    const press = pressBehind(world.truth, capture);
    if (!press) continue;
    for (const hole of meeting.holes(capture)) {
      const causes = trueCauses(world, press, capture, hole);
      ensure(causes.includes(hole.cause), "cause", () => {
        const what = `${hole.start}..${hole.end} of ${capture.id} is put down to ${hole.cause}`;
        return `${what}, and was ${causes.join(" or ") || "no hole"}`;
      });
    }
    const next = meeting.captures.find((other) => {
      return pressBehind(world.truth, other) === press && firstMs(other) > firstMs(capture);
    });
    if (!next) checkPause(world, press, meeting, capture);
    else if (capture.reason === "interrupted") {
      if (capture.swept) world.tally.count("new capture after the sweep");
      checkOutage(press, capture, next);
    } else {
      world.tally.count("new capture after sleep");
      checkSleep(press, capture, next);
    }
  }
}

/** The recorder's 30 s, and a block at either end. */
const STALLS_APART_MS = 30_000 + 2 * LONGEST_BLOCK_MS;
/** A drop is found after a second, and its hole is put ahead of the chunk that is being filled. */
const DROP_FOUND_MS = 1000 + DURATIONS.chunk_ms;

function trueCauses(
  { truth, ledger }: World,
  press: Press,
  capture: Capture,
  hole: Hole,
): Api["UnrecordedCause"][] {
  const lastMark = hole.before?.runs.at(-1)?.end;
  const fromMs = lastMark === undefined ? press.atMs : realMsOf(lastMark);
  const nextMark = capture.chunks.find(({ start }) => start >= hole.end)?.runs[0]?.start;
  const toMs = nextMark === undefined ? (press.offAtMs ?? Infinity) : realMsOf(nextMark);
  const marks = Spans.of(markOf(press.number, fromMs), markOf(press.number, toMs));
  const inTrack = new Spans(capture.chunks.flatMap(({ runs }) => runs));
  const causes: Api["UnrecordedCause"][] = [];
  // A jump shows at the end of the block that it falls in, which puts the hole a block early.
  if (press.device.seemedAsleepMs(fromMs, toMs + LONGEST_BLOCK_MS) > 0) {
    causes.push("sleep");
    // The recorder takes one stall soon after another for overload.
    if (press.device.seemedAsleepMs(fromMs - STALLS_APART_MS, fromMs) > 0)
      causes.push("overloaded");
  }
  // Jumps that nearly cancel leave a step too short for a stall, which looks like dropped sound.
  const jumps = press.device.jumps.filter(({ atMs }) => Math.abs(atMs - fromMs) <= DROP_FOUND_MS);
  if (jumps.some(({ byMs }) => byMs > 0) && jumps.some(({ byMs }) => byMs < 0))
    causes.push("overloaded");
  if (press.unplugged.overlaps(fromMs, toMs + 1)) causes.push("microphone");
  const away = truth.stored.plus(ledger.overLimit).minus(inTrack);
  if (!away.within(marks).isEmpty) causes.push("not_uploaded");
  return causes;
}

/** Only a capture that the server closed is given up while awake, and not a sample is left out. */
function checkOutage(press: Press, capture: Capture, next: Capture): void {
  // Chunks past the length limit or the end are not on the server.
  if (capture.chunks.length !== capture.figures?.chunks || next.chunks[0]?.seq !== 0) return;
  const endsAtMs = realMsOf(capture.chunks.at(-1)?.runs.at(-1)?.end ?? 0);
  const doubtMs = press.device.doubtMs(press.atMs, firstMs(next) + LONGEST_BLOCK_MS);
  const wasClosed = capture.swept || capture.backlog || next.backlog;
  ensure(wasClosed && Math.abs(endsAtMs - firstMs(next)) <= doubtMs, "goes-on", () => {
    return `${capture.id} ends at ${endsAtMs}, and ${next.id} goes on at ${firstMs(next)}`;
  });
}

/** The time slept stays on the timeline, up to where the next capture begins. */
function checkSleep(press: Press, capture: Capture, next: Capture): void {
  const { device } = press;
  const doubtMs = device.doubtMs(
    press.atMs,
    Math.max(next.dating.sentAtMs, firstMs(next)) + LONGEST_BLOCK_MS,
  );
  const endsAtMs = capture.dating.meantMs + (capture.figures?.endMs ?? 0);
  const isNear =
    Math.abs(endsAtMs - firstMs(next)) <= slackMs(0) + doubtMs + capture.dating.transitMs;
  ensure(capture.reason === "sleep" && isNear, "accounted", () => {
    return `${capture.id} ends at ${endsAtMs} (${capture.reason}), and ${next.id} goes on at ${firstMs(next)}`;
  });
}

/** A person's pause is not called an interruption, nor the other way round. */
function checkPause(world: World, press: Press, meeting: Meeting, capture: Capture): void {
  const { ask, died, device } = press;
  const offAtMs = press.offAtMs ?? 0;
  const lastMs = realMsOf(capture.chunks.at(-1)?.runs.at(-1)?.end ?? 0);
  const slept = device.seemedAsleepMs(lastMs, offAtMs + 1000) > 0;
  const hasEnd = world.truth.ends.some((end) => end.meetingId === meeting.id);
  const mayBePause = wasAskedToStop(world, press, meeting.id) && (ask === "asked" || hasEnd);
  // The capture that it went on in may have been refused, or all of that one's audio.
  const endsAtMs = firstMs(capture) + (capture.figures?.endMs ?? 0);
  const wentOn = (capture.swept || capture.backlog) && endsAtMs < offAtMs;
  const mustBePause = ask === "asked" && !died && !press.sentBeacon && !slept && !wentOn;
  const cause = pauseCause(capture);
  ensure(cause === "paused" ? mayBePause : !mustBePause, "cause", () => {
    return `the time after ${capture.id} is called ${cause} (${capture.reason})`;
  });
}

function firstMs({ chunks }: Capture): number {
  return realMsOf(chunks[0]?.runs[0]?.start ?? 0) - (chunks[0]?.start ?? 0);
}
