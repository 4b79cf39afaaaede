import { createSignal } from "../ui/signal.ts";

/**
 * The position in a meeting's kept audio, and the ways to move it. It changes four times a second,
 * so it is outside React's state, and only what shows it renders.
 */
export class Playback {
  /** Null until the audio is played or moved. */
  readonly positionMs = createSignal<number | null>(null);

  #audio: HTMLAudioElement | null = null;

  /** For the element's `ref`. */
  readonly attach = (audio: HTMLAudioElement | null): void => {
    this.#audio = audio;
    if (!audio) this.positionMs.set(null);
  };

  /** Does nothing where there is no audio. */
  readonly seek = (atMs: number): void => {
    if (!this.#audio) return;
    this.#audio.currentTime = atMs / 1000;
    this.positionMs.set(atMs);
  };

  readonly playFrom = (atMs: number): void => {
    this.seek(atMs);
    this.play();
  };

  play(): void {
    const audio = this.#audio;
    if (audio?.error) {
      audio.load();
      this.seek(this.positionMs.get() ?? 0);
    }
    // A failure also comes as the element's error event.
    audio?.play().catch(() => {});
  }

  pause(): void {
    this.#audio?.pause();
  }

  setRate(rate: number): void {
    if (this.#audio) Object.assign(this.#audio, { playbackRate: rate, defaultPlaybackRate: rate });
  }
}

/** A page plays one thing at a time. */
export function pauseOtherAudio(playing: HTMLAudioElement): void {
  for (const audio of document.querySelectorAll("audio")) if (audio !== playing) audio.pause();
}
