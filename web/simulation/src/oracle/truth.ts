/** What really happened, as only the simulation can know it. None of it is the recorder's word. */

import type { StopCause } from "@ieum/recorder/engine";
import { pressOf } from "../sound.ts";
import { Spans } from "../spans.ts";
import { ensure } from "../violation.ts";

export class Truth {
  readonly presses: Press[] = [];
  readonly ends: EndPress[] = [];
  /** The marks of all audio that was ever on a device's disk. */
  stored = Spans.NONE;

  addPress(device: History, atMs: number, meetingId: string | undefined): Press {
    const press = new Press(this.presses.length + 1, device, atMs, meetingId);
    this.presses.push(press);
    return press;
  }

  pressOf(mark: number): Press {
    const press = this.presses[pressOf(mark) - 1];
    ensure(press, "intact", () => "there is audio that no microphone gave");
    return press;
  }
}

/** One press of Record, Resume or Take over, and the recording that came of it. */
export class Press {
  readonly number: number;
  readonly device: History;
  readonly atMs: number;
  /** It was a press of Record, for a new meeting. */
  readonly isStart: boolean;
  meetingId: string | undefined;
  /** When the page said that it is recording. */
  acceptedAtMs: number | undefined;
  /** The marks of all that its microphone heard. */
  heard = Spans.NONE;
  /** In real time. */
  unplugged = Spans.NONE;
  offAtMs: number | undefined;
  /** A person stopped it, with a button or by leaving the page. */
  ask: "asked" | "left" | undefined;
  /** Its page left while it still showed the recording, and told the server so. */
  sentBeacon = false;
  /** Its page was gone before it had finished stopping. */
  died = false;
  /** Its microphone was still on by then. */
  cutOff = false;
  /** The reason for stopping that the page showed. It is checked, not believed. */
  shownStop: StopCause["code"] | undefined;

  constructor(number: number, device: History, atMs: number, meetingId: string | undefined) {
    this.number = number;
    this.device = device;
    this.atMs = atMs;
    this.isStart = meetingId === undefined;
    this.meetingId = meetingId;
  }

  accept(meetingId: string, atMs: number): void {
    this.meetingId ??= meetingId;
    this.acceptedAtMs = atMs;
  }
}

/** A press of End, or of Import, which ends the meeting that it makes. */
export interface EndPress {
  readonly device: History;
  readonly atMs: number;
  /** Undefined for an import. */
  readonly meetingId: string | undefined;
  /** The page said that it is done. */
  confirmed: boolean;
}

/** What became of one device's sense of time. */
export class History {
  readonly name: string;
  /** Its place among the devices, which decides what it hears. */
  readonly number: number;
  sleeps = Spans.NONE;
  readonly jumps: { readonly atMs: number; readonly byMs: number }[] = [];
  readonly loadsAtMs: number[] = [];
  readonly refusedLoginAtMs: number[] = [];

  constructor(name: string, number: number) {
    this.name = name;
    this.number = number;
  }

  /**
   * How wrong the device may be about the time between two moments. A jump forward cannot be told
   * from sleep. A jump back can be, by a page that stays loaded and awake throughout.
   */
  doubtMs(fromMs: number, toMs: number): number {
    const within = (atMs: number): boolean => fromMs <= atMs && atMs <= toMs;
    const watched = !this.sleeps.overlaps(fromMs, toMs) && !this.loadsAtMs.some(within);
    const jumps = this.jumps.filter(({ atMs, byMs }) => within(atMs) && (byMs > 0 || !watched));
    return jumps.reduce((sum, { byMs }) => sum + Math.abs(byMs), 0);
  }

  /** How long it slept between two moments, or had reason to think so. */
  seemedAsleepMs(fromMs: number, toMs: number): number {
    const jumps = this.jumps.filter(({ atMs, byMs }) => byMs > 0 && fromMs <= atMs && atMs <= toMs);
    const slept = this.sleeps.parts.filter(({ start, end }) => start <= toMs && fromMs <= end);
    return jumps.reduce((sum, { byMs }) => sum + byMs, new Spans(slept).size);
  }
}
