/**
 * Takes the place of `@ieum/recorder`, which needs a browser: a recorder with an empty outbox. A
 * test that records belongs in `e2e`.
 */

import type { Recorder, RecorderState } from "@ieum/recorder";
import { INITIAL_STATE } from "../../../recorder/src/state.ts";

const IDLE: RecorderState = { ...INITIAL_STATE, ready: true, microphone: null, sharing: false };

export const whyUnsupported = () => null;
export const canShareSound = () => false;
export const listMicrophones = async () => [];

export function createRecorder(): Partial<Recorder> {
  const neverCalls = () => () => {};
  return {
    getState: () => IDLE,
    subscribe: neverCalls,
    onTimeline: neverCalls,
    chooseMicrophone() {},
    retry() {},
    async discardMeeting() {},
    async dispose() {},
  };
}
