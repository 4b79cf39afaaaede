/** The eventful part of a schedule: a person's presses, faults and the server's work, at random. */

import type { Inspector } from "../oracle/inspector.ts";
import { DURATIONS } from "../settings.ts";
import { Device } from "../world/device.ts";
import type { Page } from "../world/page.ts";
import type { World } from "../world/world.ts";
import * as faults from "./faults.ts";
import type { Owner } from "./owner.ts";
import type { Person } from "./person.ts";

/** No more steps are taken once this much is recorded, since audio is what costs time. */
const AUDIO_BUDGET_MS = 14_000;

export interface Cast {
  readonly world: World;
  readonly person: Person;
  readonly owner: Owner;
  readonly inspector: Inspector;
  /** The token of somebody else's login. */
  readonly stranger: string;
}

type Step = () => unknown;
type Weighted = [weight: number, step: Step];

export async function play(cast: Cast): Promise<void> {
  const { world, person } = cast;
  const { random, scheduler, devices } = world;
  world.flakiness = random.pick([0, 0, 0.05, 0.15, 0.35]);
  devices.push(
    new Device(world, "laptop", random.chance(0.4) ? 2 : 1),
    new Device(world, "phone", 1),
  );
  if (random.chance(0.3)) devices.push(new Device(world, "tablet", 1));
  // Leaving some kinds of step out of each schedule lets the others meet more often.
  const kinds = [...presses(cast), ...mishaps(cast), ...disagreements(cast)].filter(() =>
    random.chance(0.6),
  );
  const steps = [...kinds, ...background(cast)].flatMap(([weight, step]) =>
    Array<Step>(weight).fill(step),
  );

  await scheduler.run(random.between(0, 100));
  if (random.chance(0.15)) faults.offline(pickDevice(world));
  for (
    let left = random.between(6, 18);
    left > 0 && recordedMs(world) < AUDIO_BUDGET_MS;
    left -= 1
  ) {
    const isQuiet = usablePages(world).every(isIdle);
    const page = random.pick(usablePages(world));
    if (page && isQuiet && random.chance(0.6)) person.record(page);
    else await random.pick(steps)?.();
    // Some steps follow each other closely enough to race.
    await scheduler.run(random.between(0, random.pick([30, 400, 2000, 3000])));
  }
}

function presses({ world, person }: Cast): Weighted[] {
  const step = (act: (page: Page) => void, isApt: (page: Page) => boolean): Step => {
    return () => withPage(world, isApt, act);
  };
  const hasUnsent = (page: Page): boolean => page.engine.getState().unsent.length > 0;
  return [
    [4, step((page) => person.record(page), isIdle)],
    [2, step((page) => person.pause(page), isBusy)],
    [
      2,
      step(
        (page) => person.end(page),
        () => true,
      ),
    ],
    [1, step((page) => person.importUnsent(page), hasUnsent)],
  ];
}

function mishaps(cast: Cast): Weighted[] {
  const { world, stranger } = cast;
  const step =
    (fault: faults.Fault): Step =>
    () =>
      strike(cast, fault, pickDevice(world));
  // A recording seldom lives that long by chance.
  const outlastTheSweep = async (): Promise<void> => {
    const device = pickDevice(world);
    if (device.isAsleep) return;
    await world.scheduler.run(Math.max(0, faults.longOutage(device) - 100));
    await cast.inspector.sweep();
    await world.scheduler.run(world.random.between(0, 2000));
  };
  return [
    [3, step(faults.offline)],
    [1, outlastTheSweep],
    [1, step(faults.portal)],
    [1, step(faults.failingServer)],
    [1, step((device) => faults.logOut(device, world.random.pick([stranger, "expired"])))],
    [3, step(faults.sleep)],
    [2, step(faults.clockJump)],
    [1, step(faults.unplug)],
    [1, step(faults.storeFailure)],
    [2, step(faults.crash)],
    [2, step(faults.reload)],
  ];
}

/** Two devices that disagree, which single steps would seldom bring about. */
function disagreements(cast: Cast): Weighted[] {
  const { world, person, inspector } = cast;
  const { random, scheduler } = world;
  const behindItsBack = (first: (cutOff: Page) => void, then: (other: Page) => void): Step => {
    return async () => {
      const page = random.pick(usablePages(world).filter(isBusy));
      if (!page) return;
      faults.offline(page.device);
      first(page);
      await scheduler.run(random.between(0, 3000));
      withPage(world, (other) => other.device !== page.device && isIdle(other), then);
      await scheduler.run(random.between(500, 3000));
      if (random.chance(0.5)) await inspector.work();
    };
  };
  // Its last audio comes when the server has finished with the meeting, and deleted the rest.
  const outlastTheEnd = async (): Promise<void> => {
    const page = random.pick(usablePages(world).filter(isBusy));
    if (!page) return;
    await scheduler.run(DURATIONS.chunk_ms + 500);
    faults.longOutage(page.device);
    await scheduler.run(random.between(200, 1000));
    withPage(
      world,
      (other) => other.device !== page.device && isIdle(other),
      (other) => person.end(other),
    );
    withPage(
      world,
      (same) => same === page && isBusy(same),
      (same) => person.pause(same),
    );
    await scheduler.run(DURATIONS.end_wait_ms + 2000);
    await inspector.work();
  };
  const goOn = (): void => {};
  const startOffline = (page: Page): void => {
    faults.offline(page.device);
    person.start(page);
  };
  return [
    [1, outlastTheEnd],
    [1, behindItsBack(goOn, startOffline)],
    [1, behindItsBack(goOn, (other) => person.record(other))],
    [2, behindItsBack(goOn, (other) => person.end(other))],
    [
      1,
      behindItsBack(
        (page) => person.end(page),
        (other) => person.record(other),
      ),
    ],
  ];
}

function background({ world, inspector, owner }: Cast): Weighted[] {
  const { random, scheduler, ledger, server } = world;
  const workAndLook = async (): Promise<void> => {
    // Starting the server takes as long as a whole schedule, so this is rare.
    if (random.chance(0.03)) {
      world.happened("server", "server killed");
      await server.kill();
    }
    if (random.chance(0.7)) await inspector.work();
    const meeting = random.pick([...ledger.meetings.values()]);
    if (meeting && random.chance(0.6)) await owner.edit(meeting, await inspector.view(meeting));
  };
  const wait = async (): Promise<void> => {
    if (usablePages(world).every(isIdle)) {
      await scheduler.run(random.between(3000, 1.5 * DURATIONS.paused_retention_ms));
    }
    await inspector.sweep();
  };
  return [
    [3, workAndLook],
    [2, wait],
  ];
}

async function strike(
  { world, inspector }: Cast,
  fault: faults.Fault,
  device: Device,
): Promise<void> {
  const { random, scheduler } = world;
  if (device.isAsleep) return;
  const durationMs = fault(device);
  const { interrupt_after_ms: silenceMs } = DURATIONS;
  if (durationMs > silenceMs && random.chance(0.7)) {
    scheduler.after(random.between(silenceMs, durationMs), () => inspector.sweep());
  }
  // Waiting it out puts the next step at the moment of recovery. With no audio, that is cheap.
  const isSilent = usablePages(world).every(isIdle);
  if (random.chance(isSilent ? 0.6 : 0.1)) await scheduler.run(durationMs);
}

function withPage(world: World, isApt: (page: Page) => boolean, act: (page: Page) => void): void {
  const page = world.random.pick(usablePages(world).filter(isApt));
  if (page) act(page);
}

/** Mostly one that records. */
function pickDevice({ devices, random }: World): Device {
  const busy = devices.filter(({ pages }) => pages.some(isBusy));
  const device = random.pick(busy.length > 0 && random.chance(0.75) ? busy : devices);
  if (!device) throw new Error("There is no device");
  return device;
}

function usablePages({ devices }: World): Page[] {
  return devices.flatMap(({ pages }) => pages).filter((page) => page.isUsable);
}

function isBusy({ press }: Page): boolean {
  return press !== null;
}

function isIdle({ press }: Page): boolean {
  return press === null;
}

function recordedMs({ truth }: World): number {
  return truth.presses.reduce((sum, { heard }) => sum + heard.size, 0);
}
