/** A recording stops, and a meeting ends, only for a reason. */

import { DURATIONS, slackMs } from "../settings.ts";
import { ensure } from "../violation.ts";
import type { World } from "../world/world.ts";
import { wasAskedToStop } from "./presses.ts";
import { misdatingMs } from "./time.ts";
import type { Press } from "./truth.ts";

export function checkStops(world: World): void {
  for (const press of world.truth.presses) {
    const { shownStop, number } = press;
    ensure(
      wasSo(world, press),
      "goes-on",
      () => `press ${number} stopped for no reason (${shownStop})`,
    );
    if (shownStop === "slept") world.tally.count("stop after sleep");
    if (shownStop === "login_needed") world.tally.count("stop for a login");
    if (shownStop === "length_limit") world.tally.count("stop at the length limit");
  }
}

/** An End that the page took is put to the server, whatever happens in between. */
export function checkEndsSent({ truth, ledger }: World): void {
  for (const { device, meetingId = "", confirmed, atMs } of truth.ends) {
    if (!confirmed || !ledger.meetings.has(meetingId)) continue;
    ensure(ledger.endsHeard.has(`${device.name} ${meetingId}`), "ending", () => {
      return `the End that ${device.name} took at ${atMs} never reached the server`;
    });
  }
}

/** The page said so, or died before it could, and the meeting may really have been that long. */
export function stoppedAtLimit(world: World, press: Press): boolean {
  const { shownStop, died, ask, cutOff } = press;
  return (shownStop === "length_limit" || (died && !ask && !cutOff)) && mayBeFull(world, press);
}

export function mayBeFull({ truth, ledger }: World, press: Press): boolean {
  const { meetingId, offAtMs = Infinity } = press;
  const meeting = ledger.meetings.get(meetingId ?? "");
  const same = truth.presses.filter((one) => one.meetingId === meetingId && one.atMs <= offAtMs);
  const sinceMs = Math.min(...same.map(({ atMs }) => atMs));
  const doubts = same.map(({ device, atMs }) => device.doubtMs(atMs, offAtMs));
  const mostMs = doubts.reduce((sum, doubtMs) => sum + doubtMs, offAtMs - sinceMs);
  const marginMs = slackMs(mostMs) + (meeting ? misdatingMs(truth, meeting) : 0);
  return mostMs + marginMs >= DURATIONS.max_recording_ms;
}

function wasSo(world: World, press: Press): boolean {
  const { truth, ledger } = world;
  const { device, atMs, meetingId, offAtMs = Infinity } = press;
  const meeting = ledger.meetings.get(meetingId ?? "");
  const others = truth.presses.filter((other) => other !== press && other.atMs <= offAtMs);
  switch (press.shownStop) {
    case undefined:
      return true;
    case "paused":
    case "ended":
      return wasAskedToStop(world, press);
    case "taken_over":
    case "lease_held":
      return (
        others.some((other) => mayBeIn(other, meetingId) || other.device === device) ||
        truth.ends.some((end) => end.meetingId === meetingId && end.device === device)
      );
    case "meeting_ended":
      return (
        meeting?.endedAtMs !== undefined || truth.ends.some((end) => end.meetingId === meetingId)
      );
    case "page_closed":
      return press.ask !== undefined;
    case "login_needed":
      return device.refusedLoginAtMs.some(
        (refusedAtMs) => atMs <= refusedAtMs && refusedAtMs <= offAtMs,
      );
    case "slept":
      return device.seemedAsleepMs(atMs, offAtMs) > DURATIONS.sleep_after_ms - 500;
    case "length_limit":
      return stoppedAtLimit(world, press);
    case "refused":
      // A resume of another tab's meeting, whose start the server then refused. No meeting is left.
      return !meeting && !press.isStart && others.some((it) => wasRefusedStart(it, press));
    case "meeting_in_progress":
      return false;
  }
}

function wasRefusedStart({ isStart, device, acceptedAtMs }: Press, resume: Press): boolean {
  return isStart && device === resume.device && acceptedAtMs === undefined;
}

/** A page that died while it started never said which meeting it made. */
function mayBeIn(press: Press, meetingId: string | undefined): boolean {
  return press.meetingId === meetingId || (press.meetingId === undefined && press.died);
}
