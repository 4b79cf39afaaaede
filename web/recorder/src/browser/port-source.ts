import type { AudioSink, AudioSource } from "../engine/platform.ts";
import type { MicrophoneFailure } from "../state.ts";
import type { FromWorklet, SourceEvent, ToPage, ToWorklet } from "./messages.ts";

/** How long a stop waits for the last audio. A worklet whose context is suspended never answers. */
const LAST_AUDIO_WAIT_MS = 500;
/** Sound waits in the browser's buffer for the graph's latency, and comes in bursts of as much. */
const DRAIN_MS = 200;
/** When no audio has come for this long, the worklet is asked for its unfinished block. */
const FLUSH_AFTER_MS = 500;

/**
 * The worker's end of the audio source. Only the page can open a microphone, but audio comes
 * straight from the worklet, and stopping does not wait for the page.
 */
export class PortSource implements AudioSource {
  readonly #post: (message: ToPage) => void;
  #run = 0;
  #sink: AudioSink | null = null;
  #port: MessagePort | null = null;
  #flushTimer: ReturnType<typeof setTimeout> | undefined;
  #onStarted: (failure: MicrophoneFailure | null) => void = () => {};
  #onFinished = (): void => {};

  constructor(post: (message: ToPage) => void) {
    this.#post = post;
  }

  start(sink: AudioSink): Promise<MicrophoneFailure | null> {
    this.#sink = sink;
    this.#post({ type: "start_source", run: this.#run });
    return new Promise((resolve) => {
      this.#onStarted = resolve;
    });
  }

  restart(): void {
    this.#post({ type: "restart_source" });
  }

  async stop({ drain } = { drain: false }): Promise<void> {
    this.#run += 1;
    this.#onStarted(null);
    if (this.#port && drain) await new Promise((resolve) => setTimeout(resolve, DRAIN_MS));
    if (this.#port) {
      this.#port.postMessage("finish" satisfies ToWorklet);
      await new Promise<void>((resolve) => {
        this.#onFinished = resolve;
        setTimeout(resolve, LAST_AUDIO_WAIT_MS);
      });
    }
    this.#listen(null);
    this.#sink = null;
    this.#post({ type: "stop_source" });
  }

  receive(run: number, event: SourceEvent): void {
    if (run !== this.#run) return;
    if (event.type === "started") this.#onStarted(event.failure);
    else if (event.type === "port") this.#listen(event.port);
    else if (event.type === "input") this.#sink?.input(event.state);
    else this.#sink?.notice(event.notice);
  }

  /** Listens to one worklet at a time. With two, a rebuilt graph could record a moment twice. */
  #listen(port: MessagePort | null): void {
    this.#port?.close();
    this.#port = port;
    if (!port) return;
    port.onmessage = ({ data }: MessageEvent<FromWorklet>) => {
      clearTimeout(this.#flushTimer);
      if (data === "finished") return this.#onFinished();
      this.#flushTimer = setTimeout(
        () => port.postMessage("flush" satisfies ToWorklet),
        FLUSH_AFTER_MS,
      );
      this.#sink?.audio(data);
    };
  }
}
