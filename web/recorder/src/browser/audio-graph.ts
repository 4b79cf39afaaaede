import workletUrl from "./worklet.ts?worker&url";

export type GraphInput = "microphone" | "shared";

/** The browser resamples every input to this, whatever rate a device has or changes to. */
const SAMPLE_RATE = 16_000;
/**
 * The audio graph's latency. When the graph is held up, Chromium buffers five times this much of
 * the microphone's sound and drops the rest. A higher value thus drops less, but loses more in a
 * crash.
 */
const LATENCY_S = 0.1;

/** An AudioContext with the worklet in it. */
export class AudioGraph {
  /** For the worker: audio comes out here. */
  readonly port: MessagePort;

  readonly #context: AudioContext;
  readonly #tap: AudioWorkletNode;
  readonly #sources = new Map<GraphInput, MediaStreamAudioSourceNode>();

  /** Builds a graph at a sample rate that suits `microphone`, without connecting it yet. */
  static async build(
    microphone: MediaStreamTrack,
    onLevel: (level: number) => void,
  ): Promise<AudioGraph> {
    const context = contextFor(microphone);
    try {
      await context.audioWorklet.addModule(workletUrl);
      return new AudioGraph(context, onLevel);
    } catch (error) {
      void context.close();
      throw error;
    }
  }

  private constructor(context: AudioContext, onLevel: (level: number) => void) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    this.#context = context;
    this.#tap = new AudioWorkletNode(context, "ieum-tap", {
      numberOfInputs: 2,
      channelCount: 1,
      channelCountMode: "explicit",
    });
    this.#tap.port.postMessage(port2, [port2]);
    this.#tap.port.onmessage = ({ data }: MessageEvent<number>) => onLevel(data);
    // It puts out silence, but some browsers run only the nodes that lead to the speakers.
    this.#tap.connect(context.destination);
    context.onstatechange = () => this.#resume();
    this.#resume();
  }

  connect(input: GraphInput, track: MediaStreamTrack | null): void {
    this.#sources.get(input)?.disconnect();
    this.#sources.delete(input);
    if (!track) return;
    const source = this.#context.createMediaStreamSource(new MediaStream([track]));
    source.connect(this.#tap, 0, input === "microphone" ? 0 : 1);
    this.#sources.set(input, source);
  }

  close(): void {
    this.#context.onstatechange = null;
    this.#tap.port.onmessage = null;
    this.#tap.port.close();
    this.#context.close().catch(() => {});
  }

  /**
   * Resumes a suspended context. If that fails, the engine gets no audio and has the graph rebuilt.
   */
  #resume(): void {
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
  }
}

/** Firefox before 148 takes a microphone only at its own rate. The worklet then resamples. */
function contextFor(microphone: MediaStreamTrack): AudioContext {
  let context: AudioContext | undefined;
  try {
    context = new AudioContext({ latencyHint: LATENCY_S, sampleRate: SAMPLE_RATE });
    context.createMediaStreamSource(new MediaStream([microphone]));
    return context;
  } catch {
    context?.close().catch(() => {});
    return new AudioContext({ latencyHint: LATENCY_S });
  }
}
