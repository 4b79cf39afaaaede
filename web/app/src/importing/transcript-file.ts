/** Tells a transcript file from audio and video by its content, as the server does. */

import { read } from "./upload.ts";

export const MAX_TRANSCRIPT_BYTES = 16 * 2 ** 20;
/** The server judges by a file's first part. */
const JUDGED_BYTES = 960_000;

/** Whether it is a Word document or text. Audio and video have NUL bytes. */
export async function isTranscript(file: Blob): Promise<boolean> {
  const bytes = await read(file.slice(0, JUDGED_BYTES));
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (start === "PK\x03\x04") return true;
  // A NUL is the same in either byte order.
  const encoding = /^(\xff\xfe|\xfe\xff)/.test(start) ? "utf-16le" : "utf-8";
  return !new TextDecoder(encoding).decode(bytes).includes("\0");
}
