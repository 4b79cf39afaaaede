const NOTES_HZ = [880, 660, 440];
const NOTE_S = 0.22;
const ALLOWED_WITHIN_MS = 2000;

let context: AudioContext | undefined;
let unlocked = false;

/** Browsers only let a page make sound that was set up during a press. */
export function unlockChime(): void {
  if (unlocked) return;
  unlocked = true;
  context ??= new AudioContext();
  void context.resume().then(() => context?.suspend());
}

/** Three falling notes. */
export async function chime(): Promise<void> {
  // After a reload there has been no press, and some browsers allow the sound all the same.
  context ??= new AudioContext();
  const audio = context;
  const [wasUnlocked, askedAt] = [unlocked, performance.now()];
  await audio.resume();
  // Other browsers hold the sound back until the next press. That is Resume, too late to chime.
  if (!wasUnlocked && performance.now() - askedAt > ALLOWED_WITHIN_MS) return;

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
