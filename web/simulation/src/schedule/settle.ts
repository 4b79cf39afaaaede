/** The end of a schedule: everything mends, the outboxes drain, and the promises are checked. */

import { checkAllKept, checkLosses, checkSetAside, checkTracks } from "../oracle/audio.ts";
import { WAV_HEADER_BYTES } from "../oracle/inspector.ts";
import { checkEndsSent, checkStops } from "../oracle/stops.ts";
import { checkCauses, checkPositions } from "../oracle/time.ts";
import { DURATIONS } from "../settings.ts";
import { describe, marksIn } from "../sound.ts";
import { Spans } from "../spans.ts";
import { ensure, ensureSame } from "../violation.ts";
import type { Device } from "../world/device.ts";
import type { World } from "../world/world.ts";
import type { Cast } from "./play.ts";

/** Longer than any fault, or any request that one has held up. */
const MEND_MS = 120_000;
const DRAIN_MS = 60_000;

export async function settle(cast: Cast): Promise<void> {
  const { world, person } = cast;
  const { random, devices, truth, ledger } = world;
  await mend(cast);
  for (const page of devices.flatMap(({ pages }) => pages)) page.crash();
  for (const device of devices) device.load(0);
  await drain(world);
  if (random.chance(0.5)) {
    for (const page of devices.flatMap(({ pages }) => pages)) person.importUnsent(page);
    await drain(world);
  }

  const unsent: Spans[] = [];
  for (const device of devices) unsent.push(await downloadUnsent(device));
  checkAllKept(world, Spans.union(unsent));
  checkLosses(world);
  checkSetAside(world);
  checkStops(world);
  checkEndsSent(world);
  for (const meeting of ledger.meetings.values()) {
    checkTracks(truth, meeting);
    checkPositions(truth, meeting);
    checkCauses(world, meeting);
    const lengthsMs = meeting.captures.reduce((sum, capture) => sum + meeting.lengthMs(capture), 0);
    if (lengthsMs > meeting.covered.size) world.tally.count("overlapping captures");
  }

  await endAll(world);
}

/** Each recording is stopped, and each outbox must drain without the help of a reload. */
async function mend({ world, person }: Cast): Promise<void> {
  const { scheduler, devices } = world;
  world.log("", "from here on, nothing new goes wrong");
  world.flakiness = 0;
  person.isDone = true;
  const isMended = ({ isAsleep, link, disk, tabs }: Device): boolean =>
    !isAsleep &&
    !link.spell &&
    !link.wrongLogin &&
    !disk.isReduced &&
    tabs.every((page) => page?.isUsable && !page.press);
  const isOver = (): boolean => {
    for (const page of devices.flatMap(({ pages }) => pages)) {
      if (world.random.chance(0.5)) person.pause(page);
    }
    return devices.every(isMended);
  };
  ensure(await scheduler.runUntil(isOver, MEND_MS), "drains", () => "a recording does not stop");
  await drain(world);
}

async function drain(world: World): Promise<void> {
  const { scheduler, devices } = world;
  await scheduler.run(300);
  const waiting = (): string[] => devices.flatMap(waitingOn);
  await scheduler.runUntil(() => world.underWay === 0 && waiting().length === 0, DRAIN_MS);
  ensure(waiting().length === 0, "drains", () => `an outbox still holds ${waiting().join(", ")}`);
}

/** All that may stay is audio that was set aside, with its capture. */
function waitingOn({ disk }: Device): string[] {
  const entries = [...disk.entries.values()].filter((entry) => {
    return entry.kind === "chunk" ? !entry.aside : entry.kind !== "capture" || !entry.closed;
  });
  return entries.map(({ key }) => key);
}

/** What a person would get from the page's list of unsent audio. It is all that the disk has. */
async function downloadUnsent({ world, pages: [page], disk, name }: Device): Promise<Spans> {
  const parts: Spans[] = [];
  for (const { meetingId, durationMs, problem } of page?.engine.getState().unsent ?? []) {
    let download: Blob | undefined;
    page?.engine.downloadUnsent(meetingId).then((blob) => {
      download = blob;
    });
    await world.scheduler.runUntil(() => download !== undefined, DRAIN_MS);
    ensure(download, "kept", () => `${name} cannot download the unsent audio of ${meetingId}`);
    const pcm = new Uint8Array(await download.slice(WAV_HEADER_BYTES).arrayBuffer());
    const marks = marksIn(pcm);
    world.tally.count("set aside");
    world.log(name, `lists ${describe(marks)} as unsent (${problem})`);
    ensureSame(durationMs, marks.size, "kept", `the length of the unsent audio of ${meetingId}`);
    parts.push(marks);
  }
  const unlisted = disk.marks.minus(Spans.union(parts));
  ensure(unlisted.isEmpty, "drains", () => `${name} still has ${describe(unlisted)}, unlisted`);
  return Spans.union(parts);
}

async function endAll(world: World): Promise<void> {
  const { ledger, scheduler } = world;
  for (const meeting of ledger.meetings.values()) {
    if (meeting.endedAtMs !== undefined) continue;
    const url = `/api/v1/meetings/${meeting.id}/end`;
    const { status } = await world.send({ method: "POST", url });
    // If the server had ended it without cause, it would keep that earlier time.
    meeting.endedAtMs = meeting.nowMs(world.nowMs);
    if (meeting.open) meeting.open.closedAtMs = world.nowMs;
    ensure(status === 200, "ending", () => `${meeting.id} cannot be ended (${status})`);
  }
  // Nothing is left to happen on the devices, so this time is skipped.
  scheduler.nowMs += DURATIONS.end_wait_ms + DURATIONS.interrupt_after_ms;
}
