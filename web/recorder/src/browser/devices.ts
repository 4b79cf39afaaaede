/** Asking the browser for sound. */

import type { MicrophoneFailure } from "../state.ts";

/**
 * Noise suppression and echo cancellation are made for one voice close by, and eat the far ones
 * in a room. Echo cancellation is worth it only when a call also plays from the speakers.
 */
export async function openMicrophone(
  id: string | null,
  cancelEcho: boolean,
): Promise<MediaStreamTrack> {
  const audio = { noiseSuppression: false, autoGainControl: true, echoCancellation: cancelEcho };
  const ask = (more: MediaTrackConstraints): Promise<MediaStream> =>
    navigator.mediaDevices.getUserMedia({ audio: { ...audio, ...more } });
  const stream = await ask(id ? { deviceId: { exact: id } } : {}).catch((error: unknown) => {
    if (!id || describeFailure(error) === "microphone_denied") throw error;
    return ask({});
  });
  const [track] = stream.getAudioTracks();
  if (!track) throw new DOMException("The stream has no audio", "NotFoundError");
  return track;
}

export function describeFailure(error: unknown): MicrophoneFailure {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "NotAllowedError" || name === "SecurityError") return "microphone_denied";
  return name === "NotFoundError" ? "microphone_missing" : "microphone_failed";
}

/** Browsers share sound only along with a picture, so the smallest one is asked for. */
export function openDisplay(): Promise<MediaStream> {
  const options = {
    video: { width: 320, frameRate: 1 },
    audio: { noiseSuppression: false, autoGainControl: false, echoCancellation: false },
    systemAudio: "include",
    selfBrowserSurface: "exclude",
  };
  return navigator.mediaDevices.getDisplayMedia(options);
}
