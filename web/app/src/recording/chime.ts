const NOTES_HZ = [880, 660, 440];
const NOTE_S = 0.22;

let context: AudioContext | undefined;

/** Browsers only let a page make sound that was set up during a press. */
export function unlockChime(): void {
  if (context) return;
  context = new AudioContext();
  void context.resume().then(() => context?.suspend());
}

/** Three falling notes. */
export async function chime(): Promise<void> {
  const audio = context;
  if (!audio) return;
  await audio.resume();

  const oscillator = new OscillatorNode(audio, { type: "triangle" });
  const volume = new GainNode(audio, { gain: 0 });
  const start = audio.currentTime;
  for (const [index, hertz] of NOTES_HZ.entries()) {
    const at = start + index * NOTE_S;
    oscillator.frequency.setValueAtTime(hertz, at);
    volume.gain.setTargetAtTime(0.5, at, 0.005);
    volume.gain.setTargetAtTime(0, at + NOTE_S / 2, 0.04);
  }
  oscillator.connect(volume).connect(audio.destination);
  oscillator.onended = () => void audio.suspend();
  oscillator.start(start);
  oscillator.stop(start + (NOTES_HZ.length + 1) * NOTE_S);
}
