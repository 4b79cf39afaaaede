import { createHash } from "node:crypto";
import { type Clock, captureUrl, Engine, type StartResult } from "@ieum/recorder/engine";
import { Follower } from "../oracle/changes.ts";
import type { Press } from "../oracle/truth.ts";
import { DURATIONS } from "../settings.ts";
import type { Device } from "./device.ts";
import { Microphone } from "./microphone.ts";
import type { World } from "./world.ts";

/** One load of the app in one tab: the real recorder, on this device's made-up parts. */
export class Page {
  readonly world: World;
  readonly device: Device;
  readonly tab: number;
  readonly name: string;
  readonly microphone: Microphone;
  readonly follower: Follower;
  readonly engine: Engine;
  isAlive = true;
  /** The latest press of Record, Resume or Take over, until its recording is over. */
  press: Press | null = null;

  #isLeaving = false;

  constructor(device: Device, tab: number) {
    const { world, leftMeetingId } = device;
    this.world = world;
    this.device = device;
    this.tab = tab;
    this.name = tab === 0 ? device.name : `${device.name}/${tab + 1}`;
    this.microphone = new Microphone(this);
    this.follower = new Follower(world.tally);
    world.log(this.name, "loads");
    device.history.loadsAtMs.push(world.nowMs);
    this.engine = new Engine(
      {
        userId: world.user.id,
        device: device.name,
        durations: DURATIONS,
        leftMeetingId,
        onChange: () => this.#watchForStop(),
        onTimeline: (update) => world.scheduler.watch(this.follower.hear(update)),
      },
      {
        clock: this.#clock(),
        locks: device.locks.forPage(this),
        network: (request, signal) => device.link.fetch(this, request, signal),
        source: this.microphone,
        openStore: () => this.ask(() => device.disk.connect(this)),
        sha256: (bytes) => createHash("sha256").update(bytes).digest("hex"),
        newId: () => world.newId(),
        random: () => world.random.fraction(),
      },
    );
  }

  /** Whether a person could press one of its buttons now. */
  get isUsable(): boolean {
    return this.isAlive && !this.#isLeaving && !this.device.isAsleep;
  }

  after(delayMs: number, task: () => void, lateMs = 0): void {
    this.device.after(delayMs, () => void (this.isAlive && task()), lateMs);
  }

  /** A quick call to another part of the browser. */
  ask<T>(work: () => T): Promise<T> {
    return new Promise((resolve) => this.after(1, () => resolve(work())));
  }

  /** `meetingId` is undefined for a new meeting. */
  async record(
    meetingId: string | undefined,
    command: (engine: Engine) => Promise<StartResult>,
  ): Promise<StartResult> {
    const press = this.world.truth.addPress(this.device.history, this.world.nowMs, meetingId);
    this.press = press;
    const result = await command(this.engine);
    const outcome = result.ok ? `records ${result.meetingId}` : `is refused ${result.refusal.code}`;
    this.world.log(this.name, `press ${press.number} ${outcome}`);
    if (result.ok) press.accept(result.meetingId, this.world.nowMs);
    else this.press = null;
    return result;
  }

  /** Notes that a person is about to stop the recording, if there is one to stop. */
  askToStop(how: "asked" | "left"): void {
    if (this.press && this.microphone.isOn) this.press.ask ??= how;
  }

  /** As `pagehide` does it: a beacon, a note for the next load, and a few moments to live. */
  leave(): void {
    const { recording } = this.engine.getState();
    this.world.log(this.name, "is closed");
    if (recording) {
      this.world.tally.count("reload while recording");
      const body = JSON.stringify({ reason: recording.askedToStop ? "paused" : "interrupted" });
      this.device.link.beacon(this, {
        method: "POST",
        url: `${captureUrl(recording)}/close`,
        body,
      });
      if (!recording.askedToStop) this.device.leftMeetingId = recording.meetingId;
      if (this.press) {
        this.press.ask ??= "left";
        this.press.sentBeacon = true;
      }
    }
    this.#isLeaving = true;
    this.askToStop("left");
    this.world.scheduler.watch(this.engine.leave());
    this.after(this.world.random.pick([0, 3, 30, 100]), () => this.#die());
  }

  crash(): void {
    this.world.log(this.name, "crashes");
    if (this.microphone.isOn) this.world.tally.count("crash while recording");
    this.#die();
  }

  #die(): void {
    this.isAlive = false;
    this.microphone.cut("died");
    if (this.press) this.press.died = true;
    this.device.locks.releaseAll(this);
    this.device.tabs[this.tab] = null;
  }

  #watchForStop(): void {
    const { press } = this;
    if (!press || press.offAtMs === undefined) return;
    this.after(0, () => {
      const { phase, stopped } = this.engine.getState();
      if (this.press !== press || phase !== "idle" || !stopped) return;
      this.world.log(this.name, `press ${press.number} stopped: ${JSON.stringify(stopped.cause)}`);
      press.shownStop = stopped.cause.code;
      this.press = null;
    });
  }

  #clock(): Clock {
    const { device } = this;
    const loadedMs = device.monotonicMs;
    return {
      wallMs: () => device.wallMs,
      monotonicMs: () => device.monotonicMs - loadedMs,
      after: (delayMs, callback) => {
        const dueMs = device.monotonicMs + delayMs;
        let isCancelled = false;
        const fire = (): void => {
          if (isCancelled) return;
          if (device.monotonicMs >= dueMs) callback();
          else wait();
        };
        // On waking, timers race the first audio.
        const wait = (): void => this.after(dueMs - device.monotonicMs, fire, 400);
        wait();
        return () => {
          isCancelled = true;
        };
      },
    };
  }
}
