/** One logged-in user's recorder, and what keeps the pages' data in step with it. */

import {
  createRecorder,
  type Durations,
  type Recorder,
  type RecorderState,
  type StartRefusal,
} from "@ieum/recorder";
import Bowser from "bowser";
import { loginNeeded } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { Me } from "../api/types.ts";
import { Importer } from "../importing/importer.ts";
import { meetingQuery, refreshMeeting, showMeeting } from "../meeting/api.ts";
import { showSentNote } from "../notes/api.ts";
import { load } from "../offline/storage.ts";
import { tellDesktop } from "../recording/desktop.ts";
import { recorderFeed } from "../transcript/recorder-feed.ts";
import { createSignal, type Signal } from "../ui/signal.ts";
import { recheckLogin } from "./api.ts";

export interface Session {
  readonly user: Me;
  readonly durations: Durations;
  readonly recorder: Recorder;
  readonly importer: Importer;
  readonly ownCaptures: ReadonlySet<string>;
  /** Why the last press of Start, Resume or Take over did not record. */
  readonly refused: Signal<Refused | null>;
  close(): void;
}

export interface Refused {
  readonly meetingId: string | undefined;
  readonly refusal: StartRefusal;
}

export function openSession(user: Me, durations: Durations): Session {
  const recorder = createRecorder({
    userId: user.id,
    durations,
    device: deviceName(navigator.userAgent, "Ieum"),
  });
  recorder.chooseMicrophone(load("microphone") ?? null);

  const importer = new Importer(user.id);
  const ownCaptures = new Set<string>();
  let previous = recorder.getState();
  const subscriptions = [
    recorder.subscribe(() => {
      const [before, now] = [previous, recorder.getState()];
      previous = now;
      if (now.recording) ownCaptures.add(now.recording.captureId);
      if (!now.recording !== !before.recording) tellDesktop(now.recording !== null);
      if (lostLogin(before, now)) recheckLogin(user.id);
      refreshWhatChanged(user.id, before, now);
    }),
    recorder.onTimeline(recorderFeed(user.id)),
    loginNeeded.subscribe(() => {
      if (!loginNeeded.get()) recorder.retry();
    }),
  ];

  function close(): void {
    for (const unsubscribe of subscriptions) unsubscribe();
    importer.close();
    void recorder.dispose();
    tellDesktop(false);
  }
  const refused = createSignal<Refused | null>(null);
  return { user, durations, recorder, importer, ownCaptures, refused, close };
}

/**
 * Whether the recorder has just learnt that the login is gone. `stopped` keeps its cause after a
 * new login, so only a change of state counts.
 */
function lostLogin(before: RecorderState, now: RecorderState): boolean {
  if (now.held !== before.held && now.held?.cause === "login_needed") return true;
  return now.stopped !== before.stopped && now.stopped?.cause.code === "login_needed";
}

function refreshWhatChanged(userId: string, before: RecorderState, now: RecorderState): void {
  for (const was of Object.values(before.meetings)) {
    const is = now.meetings[was.id];
    if (was.ending && !is) {
      // The End has just been sent. Until the meeting is fetched again, it must not offer Resume.
      const meeting = queryClient.getQueryData(meetingQuery(userId, was.id).queryKey);
      if (meeting?.ended_at === null) showMeeting(userId, { ...meeting, state: "processing" });
    }
    if (is?.onlyHere !== was.onlyHere) refreshMeeting(was.id);
  }
  for (const note of before.notes === now.notes ? [] : before.notes) {
    if (!note.problem && !now.notes.some(({ id }) => id === note.id)) showSentNote(userId, note);
  }
  if (before.recording && !now.recording) refreshMeeting(before.recording.meetingId);
}

/** A name such as "Chrome (Windows)". It has only proper names, so it suits both languages. */
export function deviceName(
  userAgent: string,
  unknown: string,
  { withVersion = false } = {},
): string {
  if (!userAgent) return unknown;
  const { browser, os, platform } = Bowser.parse(userAgent);
  const device = platform.model ?? os.name;
  const version = withVersion && browser.version?.split(".")[0];
  // A script is known by its first word, such as "curl/8.5".
  const name = browser.name || (withVersion && userAgent.split(" ")[0]) || unknown;
  return [name, version, device && `(${device})`].filter(Boolean).join(" ").slice(0, 100);
}
