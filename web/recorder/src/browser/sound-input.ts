import type { ShareResult } from "../recorder.ts";
import type { Microphone } from "../state.ts";
import { AudioGraph } from "./audio-graph.ts";
import { describeFailure, openDisplay, openMicrophone } from "./devices.ts";
import type { SourceEvent } from "./messages.ts";

const REACQUIRE_EVERY_MS = 1000;

export interface SoundListener {
  level(level: number): void;
  /** `microphone` or `sharing` changed. */
  changed(): void;
}

/** One recording's hold on the devices. */
interface Run {
  readonly send: (event: SourceEvent) => void;
  graph: AudioGraph | null;
  track: MediaStreamTrack | null;
  lost: boolean;
  /** Asking for a microphone can take as long as the user likes, so it is done one at a time. */
  busy: boolean;
  again: boolean;
}

/** The page's end of the audio source: keeps a microphone, and any shared sound, connected. */
export class SoundInput {
  microphone: Microphone | null = null;

  readonly #listener: SoundListener;
  #chosenId: string | null = null;
  #display: MediaStream | null = null;
  #run: Run | null = null;

  constructor(listener: SoundListener) {
    this.#listener = listener;
  }

  get sharing(): boolean {
    return this.#display !== null;
  }

  async start(send: (event: SourceEvent) => void): Promise<void> {
    const run: Run = { send, graph: null, track: null, lost: false, busy: true, again: false };
    this.#run = run;
    const failure = await this.#acquire(run).then(() => null, describeFailure);
    run.busy = false;
    send({ type: "started", failure });
    if (run.again && !failure) void this.#reacquire(run);
  }

  /**
   * Rebuilds the graph after a stall. The graph is at fault: a live microphone gives at least
   * zeros.
   */
  restart(): void {
    const run = this.#run;
    // Without a microphone no audio is due, and one is being looked for already.
    if (run?.track) this.#build(run, run.track).catch(() => {});
  }

  /**
   * Releases the microphone. Shared sound stays, so that a refused start need not ask for it again.
   */
  stop(): void {
    this.#run?.track?.stop();
    this.#run?.graph?.close();
    this.#run = null;
    this.microphone = null;
    this.#listener.level(0);
    this.#listener.changed();
  }

  choose(id: string | null): void {
    if (id === this.#chosenId && (id === null || id === this.microphone?.id)) return;
    this.#chosenId = id;
    if (this.#run) void this.#reacquire(this.#run);
  }

  async share(): Promise<ShareResult> {
    const display = await openDisplay().catch(() => null);
    if (!display) return "cancelled";
    const [track] = display.getAudioTracks();
    if (!track) {
      for (const picture of display.getTracks()) picture.stop();
      return "no_sound";
    }
    track.onended = () => {
      this.#run?.send({ type: "notice", notice: { kind: "sharing_stopped" } });
      this.stopSharing();
    };
    const hadEchoCancelled = this.sharing;
    this.#setDisplay(display);
    if (this.#run && !hadEchoCancelled) void this.#reacquire(this.#run);
    return "sharing";
  }

  /**
   * Ends shared sound. The microphone keeps its echo cancellation, since opening it again would
   * lose a moment of the meeting.
   */
  stopSharing(): void {
    if (this.#display) this.#setDisplay(null);
  }

  #setDisplay(display: MediaStream | null): void {
    for (const track of this.#display?.getTracks() ?? []) track.stop();
    this.#display = display;
    this.#run?.graph?.connect("shared", display?.getAudioTracks()[0] ?? null);
    this.#listener.changed();
  }

  /** Opens the chosen microphone. The old one keeps recording until the new one is connected. */
  async #acquire(run: Run): Promise<void> {
    const track = await openMicrophone(this.#chosenId, this.sharing);
    try {
      // What took the microphone away has often taken the graph's output device too.
      if (this.#run === run && !run.track) await this.#build(run, track);
      if (this.#run !== run) return track.stop();
      run.graph?.connect("microphone", track);
    } catch (error) {
      track.stop();
      throw error;
    }
    run.track?.stop();
    run.track = track;
    const { label } = track;
    if (run.lost) run.send({ type: "notice", notice: { kind: "microphone_changed", label } });
    run.lost = false;
    this.microphone = { id: track.getSettings().deviceId ?? "", label };
    this.#listener.changed();

    const report = (): void => run.send({ type: "input", state: track.muted ? "muted" : "ok" });
    track.onmute = report;
    track.onunmute = report;
    track.onended = () => {
      this.#lose(run);
      void this.#reacquire(run);
    };
    report();
    // It may have ended while the graph was being built, with nobody listening.
    if (track.readyState === "ended") throw new Error("The microphone ended at once");
  }

  async #build(run: Run, microphone: MediaStreamTrack): Promise<void> {
    const graph = await AudioGraph.build(microphone, (level) => this.#listener.level(level));
    if (this.#run !== run) return graph.close();
    run.graph?.close();
    run.graph = graph;
    graph.connect("microphone", run.track);
    graph.connect("shared", this.#display?.getAudioTracks()[0] ?? null);
    run.send({ type: "port", port: graph.port });
  }

  async #reacquire(run: Run): Promise<void> {
    run.again = true;
    if (run.busy) return;
    run.busy = true;
    while (run.again && this.#run === run) {
      run.again = false;
      try {
        await this.#acquire(run);
      } catch {
        // Some devices allow only one open microphone, so the next try is without the old one.
        const hadOne = !run.lost;
        this.#lose(run);
        run.again = true;
        if (!hadOne) await new Promise((resolve) => setTimeout(resolve, REACQUIRE_EVERY_MS));
      }
    }
    run.busy = false;
  }

  #lose(run: Run): void {
    if (this.#run !== run || run.lost) return;
    run.lost = true;
    run.track?.stop();
    run.track = null;
    run.graph?.connect("microphone", null);
    run.send({ type: "input", state: "lost" });
    this.microphone = null;
    this.#listener.level(0);
    this.#listener.changed();
  }
}
