import type { NoticeBody } from "../state.ts";
import type { Durations } from "../wire.ts";
import type { Client } from "./client.ts";
import type { Outbox } from "./outbox.ts";
import type { Platform } from "./platform.ts";
import type { SteadyClock } from "./steady-clock.ts";

/** What the parts of one engine share. */
export interface Context {
  readonly userId: string;
  readonly device: string;
  readonly durations: Durations;
  readonly platform: Platform;
  readonly time: SteadyClock;
  readonly outbox: Outbox;
  readonly client: Client;
  notice(meetingId: string, notice: NoticeBody): void;
  /** Call it when something that the state shows may have changed. */
  changed(): void;
}

export const lockNames = {
  /** Held by the one tab that records. A takeover steals it. */
  microphone: (userId: string): string => `ieum/${userId}/microphone`,
  /** Held by the one tab that sends. */
  send: (userId: string): string => `ieum/${userId}/send`,
  /** Held by whoever may seal this recording's frames. Never stolen. */
  recording: (recordingId: string): string => `ieum/recording/${recordingId}`,
};
