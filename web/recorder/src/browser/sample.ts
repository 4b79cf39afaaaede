/** A short recording that belongs to no meeting, and is neither stored nor uploaded. */

import { SAMPLES_PER_MS } from "../engine/entries.ts";
import type { MicrophoneFailure } from "../state.ts";
import { AudioGraph } from "./audio-graph.ts";
import { describeFailure, openMicrophone } from "./devices.ts";
import type { FromWorklet } from "./messages.ts";

export interface SampleOptions {
  readonly durationMs: number;
  /** Null for the browser's default. */
  readonly microphoneId: string | null;
  /** Frees the microphone, and rejects the promise. */
  readonly signal: AbortSignal;
  onProgress(heardMs: number): void;
}

/** Gives 16 kHz mono samples that took the same path as a meeting's, and so sound the same. */
export async function recordSample(
  options: SampleOptions,
): Promise<Int16Array<ArrayBuffer> | MicrophoneFailure> {
  let microphone: MediaStreamTrack | undefined;
  let graph: AudioGraph | undefined;
  try {
    microphone = await openMicrophone(options.microphoneId, false);
    graph = await AudioGraph.build(microphone, () => {});
    options.signal.throwIfAborted();
    graph.connect("microphone", microphone);
    return await collect(graph.port, microphone, options);
  } catch (error) {
    options.signal.throwIfAborted();
    return describeFailure(error);
  } finally {
    graph?.port.close();
    graph?.close();
    microphone?.stop();
  }
}

function collect(
  port: MessagePort,
  microphone: MediaStreamTrack,
  { durationMs, signal, onProgress }: SampleOptions,
): Promise<Int16Array<ArrayBuffer>> {
  const samples = new Int16Array(durationMs * SAMPLES_PER_MS);
  let filled = 0;
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", reject);
    microphone.onended = reject;
    port.onmessage = ({ data }: MessageEvent<FromWorklet>) => {
      if (data === "finished") return;
      const block = data.samples.subarray(0, samples.length - filled);
      samples.set(block, filled);
      filled += block.length;
      onProgress(filled / SAMPLES_PER_MS);
      if (filled === samples.length) resolve(samples);
    };
  });
}
