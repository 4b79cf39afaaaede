/** What goes wrong. Each fault lasts a while and then mends by itself. */

import { DURATIONS } from "../settings.ts";
import type { Device } from "../world/device.ts";
import type { Spell } from "../world/link.ts";
import type { Page } from "../world/page.ts";

/** How long after a store has mended its pages must have written all that they hold. */
const STORE_RECOVERY_MS = 5000;

/** Each gives how long it lasts. */
export type Fault = (device: Device) => number;

export const offline: Fault = (device) => {
  return spell(
    device,
    device.world.random.pick([
      "request while offline",
      "request while offline",
      "request that hangs",
    ]),
  );
};

/** Long enough for the sweep to close its capture. */
export const longOutage: Fault = (device) => {
  const durationMs = DURATIONS.interrupt_after_ms + device.world.random.between(200, 2000);
  return spell(device, "request while offline", durationMs);
};

export const portal: Fault = (device) => spell(device, "foreign answer");

export const failingServer: Fault = (device) => spell(device, "5xx or 429");

/** `token` is a stranger's, or nobody's. */
export function logOut(device: Device, token: string): number {
  const { link, world } = device;
  if (link.wrongLogin) return 0;
  const durationMs = world.random.between(1500, 8000);
  world.log(device.name, `loses its login for ${durationMs} ms`);
  link.wrongLogin = token;
  device.after(durationMs, () => {
    link.wrongLogin = null;
    for (const page of device.pages) page.engine.retry();
  });
  return durationMs;
}

export const sleep: Fault = (device) => {
  const { random, tally } = device.world;
  const { sleep_after_ms: shortMs, interrupt_after_ms: longMs } = DURATIONS;
  const [what, leastMs, mostMs] = random.pick([
    ["stall", 1100, shortMs],
    ["short sleep", shortMs, longMs],
    ["long sleep", longMs, 2 * longMs],
    ["long sleep", longMs, 5 * longMs],
  ] as const);
  const durationMs = random.between(leastMs, mostMs);
  if (device.pages.some((page) => page.microphone.isOn)) tally.count(what);
  device.sleep(durationMs);
  return durationMs;
};

export const clockJump: Fault = (device) => {
  const { random, tally } = device.world;
  const sizeMs = random.between(1100, random.pick([4000, 12_000, 3600_000]));
  const isForward = random.chance(0.5);
  tally.count(isForward ? "clock jump forward" : "clock jump back");
  device.setClock(isForward ? sizeMs : -sizeMs);
  return 0;
};

export const unplug: Fault = (device) => {
  const durationMs = device.world.random.between(1100, 6000);
  for (const page of device.pages) page.microphone.unplug(durationMs);
  return durationMs;
};

export const storeFailure: Fault = (device) => {
  const { disk, world } = device;
  if (disk.isReduced || device.pages.some((page) => !page.isUsable)) return 0;
  const durationMs = world.random.between(300, 5000);
  disk.trouble = world.random.pick(["broken", "full"]);
  disk.isReduced = true;
  world.log(device.name, `its store is ${disk.trouble} for ${durationMs} ms`);
  device.after(durationMs, () => {
    disk.trouble = null;
    awake(device, STORE_RECOVERY_MS, () => {
      disk.isReduced = false;
    });
  });
  return durationMs;
};

/** Of one tab, or of the whole browser. */
export const crash: Fault = (device) => {
  const page = likeliest(device);
  if (!page || device.disk.isReduced) return 0;
  const pages = device.world.random.chance(0.5) ? device.pages : [page];
  for (const one of pages) one.crash();
  return loadAgain(device, pages);
};

export const reload: Fault = (device) => {
  const page = likeliest(device);
  if (!page?.isUsable || device.disk.isReduced) return 0;
  page.leave();
  return loadAgain(device, [page]);
};

function spell(device: Device, what: Spell, givenMs?: number): number {
  const { link, world } = device;
  if (link.spell) return 0;
  const durationMs = givenMs ?? world.random.between(500, world.random.pick([3000, 9000, 16_000]));
  world.log(device.name, `for ${durationMs} ms: ${what}`);
  link.spell = what;
  device.after(durationMs, () => {
    link.spell = null;
    // The browser's `online` event, which tells of nothing subtler.
    if (what === "request while offline") for (const page of device.pages) page.engine.retry();
  });
  return durationMs;
}

function likeliest({ pages, world }: Device): Page | undefined {
  return pages.find((page) => page.press && world.random.chance(0.8)) ?? world.random.pick(pages);
}

function loadAgain(device: Device, pages: readonly Page[]): number {
  const { random } = device.world;
  const delayMs = random.between(150, random.pick([1000, 1000, 15_000]));
  for (const { tab } of pages) device.after(delayMs, () => device.load(tab));
  return delayMs;
}

/** Counts only the time that the device is awake. */
function awake(device: Device, durationMs: number, then: () => void): void {
  if (durationMs <= 0) then();
  else device.after(500, () => awake(device, durationMs - 500, then));
}
