import { asUser } from "../api/client.ts";
import type { ReadStream } from "./follow.ts";
import { withStreamSlot } from "./slots.ts";

/** Events are a few dozen characters. Whatever sends a longer line is not Ieum. */
const MAX_LINE_LENGTH = 4096;

/**
 * Reads a meeting's server-sent events, if this browser has a connection to spare. It uses `fetch`,
 * since `EventSource` can send no header, and hides the comments that show a stream to be alive.
 */
export function meetingEvents(userId: string, id: string): ReadStream {
  return (onLine, signal) =>
    withStreamSlot(async () => {
      const response = await fetch(`/api/v1/meetings/${id}/events`, {
        headers: { ...asUser(userId).headers, Accept: "text/event-stream" },
        // A browser's cache makes a second tab's request wait for the end of the first's.
        cache: "no-store",
        signal,
      });
      const isStream = response.headers.get("content-type")?.startsWith("text/event-stream");
      if (response.ok && isStream && response.body) await readLines(response.body, onLine);
    });
}

async function readLines(
  body: NonNullable<Response["body"]>,
  onLine: (line: string) => void,
): Promise<void> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (unfinished.length <= MAX_LINE_LENGTH) {
    const { done, value } = await reader.read();
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) onLine(line);
  }
}
