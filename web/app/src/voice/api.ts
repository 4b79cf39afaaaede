import { answer, api, asUser } from "../api/client.ts";
import { refreshWorkspaces } from "../workspace/api.ts";

/** The server makes a voiceprint of the samples, which are 16 kHz mono, and does not keep them. */
export async function rememberVoice(
  userId: string,
  samples: Int16Array<ArrayBuffer>,
): Promise<void> {
  const bytes = new Uint8Array(samples.buffer);
  const request = api.PUT("/api/v1/me/voice", {
    headers: { ...asUser(userId).headers, "Content-Type": "application/octet-stream" },
    body: bytes,
    bodySerializer: () => bytes,
  });
  await answer(request);
  await refreshWorkspaces(userId);
}

export async function forgetVoice(userId: string): Promise<void> {
  await answer(api.DELETE("/api/v1/me/voice", asUser(userId)));
  await refreshWorkspaces(userId);
}
