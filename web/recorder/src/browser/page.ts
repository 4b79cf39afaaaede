import type { Recorder, RecorderOptions } from "../recorder.ts";

export function createRecorder(_options: RecorderOptions): Recorder {
  throw new Error("The recorder is not built yet");
}
