/** The requests of an import. Each can be repeated. */

import { answer, api, asUser, forMeeting } from "../api/client.ts";
import { showMeeting } from "../meeting/api.ts";

export const MAX_FILE_BYTES = 8 * 2 ** 30;

export interface NewImport {
  title: string;
  language: string;
  workspace_id: string | undefined;
  private: boolean;
  keep_audio_days: number | undefined;
  held_on: string | undefined;
}

export async function createForImport(
  userId: string,
  id: string,
  meeting: NewImport,
): Promise<void> {
  const options = { ...forMeeting(userId, id), body: { ...meeting, backlog: true } };
  const created = await answer(api.PUT("/api/v1/meetings/{meeting}", options), "owner_id");
  // An earlier try may have created the meeting with other choices, which are then corrected.
  const { private: hidden, keep_audio_days: days = created.keep_audio_days && 0 } = meeting;
  const { held_on } = meeting;
  const isDated = !held_on || created.held_on === held_on;
  if (created.private === hidden && created.keep_audio_days === days && isDated) return;
  const body = { private: hidden, keep_audio_days: days, held_on };
  const change = { ...forMeeting(userId, id), body };
  await answer(api.PATCH("/api/v1/meetings/{meeting}", change), "owner_id");
}

export function announceFile(userId: string, id: string, { name, size }: File) {
  const options = { ...forMeeting(userId, id), body: { name, bytes: size } };
  return answer(api.PUT("/api/v1/meetings/{meeting}/import", options), "missing");
}

export interface Part {
  index: number;
  bytes: Uint8Array<ArrayBuffer>;
  sha256: string;
}

export async function sendPart(
  userId: string,
  id: string,
  { index, bytes, sha256 }: Part,
  signal: AbortSignal,
): Promise<void> {
  const request = api.PUT("/api/v1/meetings/{meeting}/import/parts/{index}", {
    headers: { ...asUser(userId).headers, "Content-Type": "application/octet-stream" },
    params: { path: { meeting: id, index }, query: { sha256 } },
    body: bytes,
    bodySerializer: () => bytes,
    fetch: (part: Request) => fetch(part, { signal }),
  });
  await answer(request);
}

export async function completeImport(userId: string, id: string): Promise<void> {
  const request = api.POST("/api/v1/meetings/{meeting}/import/complete", forMeeting(userId, id));
  showMeeting(userId, await answer(request, "owner_id"));
}

/** Whether the server still has the file after this failure, so that a retry can work. */
export function keepsTheFile(failure: string | null): boolean {
  return failure === "no_ffmpeg" || failure === "server_failed";
}
