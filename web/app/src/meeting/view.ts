/** A meeting as the user should see it: the server's word, corrected by what this browser knows. */

import type { Durations, RecorderState } from "@ieum/recorder";
import type { ListedMeeting, Meeting } from "../api/types.ts";
import type { Held } from "./held.ts";

export type MeetingStatus =
  | "recording_here"
  | "recording_elsewhere"
  /** A capture is open, but its device has stopped reporting. */
  | "out_of_touch"
  | "paused"
  | "interrupted"
  /** Ended here, and the server does not know yet. */
  | "ending"
  /** Its file is not all on the server yet. */
  | "importing"
  | "processing"
  | "done"
  | "failed";

export interface MeetingView {
  readonly id: string;
  readonly title: string;
  readonly status: MeetingStatus;
  readonly held: Held;
  readonly durationMs: number;
  readonly owned: boolean;
  readonly private: boolean;
  readonly onlyHere: boolean;
  /** This browser has something for it that the server lacks. */
  readonly waiting: boolean;
  /** The server cannot be asked just now. */
  readonly stale: boolean;
  readonly server: ListedMeeting | undefined;
}

export interface LocalMeeting {
  readonly id: string;
  readonly title: string;
  readonly createdAt: number;
  readonly durationMs: number;
  readonly onlyHere: boolean;
  readonly private: boolean;
  readonly ending: boolean;
  readonly interrupted: boolean;
  readonly recording: boolean;
}

export interface Viewer {
  readonly userId: string;
  /** Captures that this page made. The server lists one as open until its close arrives. */
  readonly ownCaptures: ReadonlySet<string>;
  /** False while the server cannot be asked: an old lease says nothing about now. */
  readonly current: boolean;
}

/**
 * The meetings that have something in the outbox. Figures that change during a recording are left
 * out, so that a page which uses this does not render four times a second.
 */
export function localMeetings(state: RecorderState): LocalMeeting[] {
  return Object.values(state.meetings).map(
    ({ durationMs, safeMs: _safe, waitingMs: _waiting, ...meeting }) => {
      const recording = state.recording?.meetingId === meeting.id;
      const wholeSecondsMs = recording ? 0 : Math.floor(durationMs / 1000) * 1000;
      return { ...meeting, recording, durationMs: wholeSecondsMs };
    },
  );
}

export function viewMeeting(
  server: Meeting | undefined,
  local: LocalMeeting | undefined,
  viewer: Viewer,
): MeetingView | undefined {
  const known = server ?? local;
  if (!known) return undefined;
  return {
    id: known.id,
    title: known.title,
    status: statusOf(server, local, viewer),
    held:
      "held_at" in known
        ? { held_at: known.held_at, held_on: known.held_on }
        : { held_at: known.createdAt, held_on: null },
    durationMs: Math.max(server?.duration_ms ?? 0, local?.durationMs ?? 0),
    owned: !server || server.owner_id === viewer.userId,
    private: known.private,
    onlyHere: !server && local?.onlyHere === true,
    waiting: local !== undefined,
    stale: !viewer.current,
    server,
  };
}

/** Newest first, with the meetings that the server has not heard of in their places. */
export function viewList(server: Meeting[], local: LocalMeeting[], viewer: Viewer): MeetingView[] {
  const listed = new Map(server.map((meeting) => [meeting.id, meeting]));
  const waiting = new Map(local.map((meeting) => [meeting.id, meeting]));
  return [...new Set([...listed.keys(), ...waiting.keys()])]
    .flatMap((id) => viewMeeting(listed.get(id), waiting.get(id), viewer) ?? [])
    .sort((a, b) => b.held.held_at - a.held.held_at);
}

export function isInProgress(status: MeetingStatus): boolean {
  return !["ending", "importing", "processing", "done", "failed"].includes(status);
}

/**
 * Whether a stopped meeting has reached the length limit. It allows a second's margin, because a
 * recording stops just short of the limit and this page counts in whole seconds.
 */
export function isFull({ status, durationMs }: MeetingView, durations: Durations): boolean {
  const isStopped = status === "paused" || status === "interrupted";
  return isStopped && durationMs >= durations.max_recording_ms - 1000;
}

export function isTranscribingAgain({ server }: MeetingView): boolean {
  return server?.retranscription?.failure === null;
}

/** Its text is live text, which a more accurate transcript replaces after the end. */
export function awaitsFinalText({ server }: MeetingView): boolean {
  return server?.final_pass?.failure === null;
}

/** False for an import whose file is on its way, or could not be used. */
export function hasTimeline({ server }: MeetingView): boolean {
  return server?.import?.stage !== "uploading" && server?.import?.stage !== "failed";
}

function statusOf(
  server: Meeting | undefined,
  local: LocalMeeting | undefined,
  viewer: Viewer,
): MeetingStatus {
  if (local?.recording) return "recording_here";
  if (server?.import?.stage === "uploading") return "importing";
  if (server && server.state !== "recording" && server.state !== "paused") return server.state;
  if (local?.ending) return "ending";
  const stopped = local?.interrupted || server?.interrupted ? "interrupted" : "paused";
  if (server?.state !== "recording") return stopped;

  const openCapture = server.lease?.capture_id ?? server.newest_capture_id;
  if (openCapture && viewer.ownCaptures.has(openCapture)) return stopped;
  if (viewer.current) return server.lease ? "recording_elsewhere" : "out_of_touch";
  // The server cannot be asked. If audio waits here, the open capture is this browser's own, from
  // an earlier page load.
  return local ? stopped : "out_of_touch";
}
