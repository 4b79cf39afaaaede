import type { Microphone } from "../state.ts";

/** `insecure_context`: the page came over plain HTTP from another machine. */
export type Unsupported = "insecure_context" | "old_browser";

/** Why this page cannot record, or null if it can. It asks the user nothing. */
export function whyUnsupported(): Unsupported | null {
  if (!isSecureContext) return "insecure_context";
  const complete = navigator.mediaDevices && navigator.locks && "AudioWorkletNode" in globalThis;
  return complete ? null : "old_browser";
}

/** Whether to offer `shareSound`. Browsers that cannot share sound lack this constraint. */
export function canShareSound(): boolean {
  const devices = navigator.mediaDevices;
  if (!devices?.getDisplayMedia) return false;
  return "suppressLocalAudioPlayback" in devices.getSupportedConstraints();
}

/** List them again on the `devicechange` event, and once recording has started. */
export async function listMicrophones(): Promise<Microphone[]> {
  if (whyUnsupported()) return [];
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices
    .filter((device) => device.kind === "audioinput" && device.deviceId !== "")
    .map((device) => ({ id: device.deviceId, label: device.label }));
}
