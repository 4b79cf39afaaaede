/** What the page, the worker and the worklet say to each other. */

import type { Engine } from "../engine/engine.ts";
import type { AudioBlock, AudioSink, SourceNotice } from "../engine/platform.ts";
import type { RecorderOptions, TimelineUpdate } from "../recorder.ts";
import type { EngineState, MicrophoneFailure } from "../state.ts";

export type Command = Exclude<keyof Engine, "getState">;

export type ToWorker =
  | { type: "init"; options: RecorderOptions & { leftMeetingId?: string } }
  | { type: "call"; id: number; command: Command; args: unknown[] }
  /** `run` repeats the number from `start_source`, so that events of an old run can be ignored. */
  | { type: "source"; run: number; event: SourceEvent };

export type SourceEvent =
  | { type: "started"; failure: MicrophoneFailure | null }
  /** A port to a new worklet, from which the audio will come. */
  | { type: "port"; port: MessagePort }
  | { type: "input"; state: Parameters<AudioSink["input"]>[0] }
  | { type: "notice"; notice: SourceNotice };

export type ToPage =
  | { type: "state"; state: EngineState }
  | { type: "timeline"; update: TimelineUpdate }
  | { type: "result"; id: number; value?: unknown; error?: unknown }
  | { type: "start_source"; run: number }
  | { type: "restart_source" }
  | { type: "stop_source" };

/** The worklet sends blocks of audio, and `finished` after the last one. */
export type FromWorklet = AudioBlock | "finished";

/** Both make the worklet send the block that it is filling. `finish` also ends its work. */
export type ToWorklet = "flush" | "finish";
