import {
  type ChunkEntry,
  type Entry,
  inOrder,
  isContent,
  isSendable,
  type Sendable,
} from "./entries.ts";

/**
 * Picks the entry to send next: requests in their order, then chunks. An End waits until the rest
 * of its meeting has been sent. Later requests wait for that End, since the server would refuse to
 * create the next meeting before it.
 *
 * An End also waits for this tab's own recording to close its capture, as the last audio is still to
 * come. It does not wait for another tab's, since that tab may be frozen.
 */
export function nextToSend(
  entries: readonly Entry[],
  ownRecordingId: string | undefined,
  isReadable: (chunk: ChunkEntry) => boolean = () => true,
): Sendable | undefined {
  const requests: Sendable[] = [];
  const chunks: Sendable[] = [];
  for (const entry of entries) {
    if (!isSendable(entry) || (isContent(entry) && entry.aside)) continue;
    if (entry.kind !== "chunk") requests.push(entry);
    else if (isReadable(entry)) chunks.push(entry);
  }
  const head = first(requests) ?? first(chunks);
  if (head?.kind !== "end") return head;
  const precedes = (entry: Entry): boolean => entry !== head && entry.meetingId === head.meetingId;
  const isRecording = (entry: Entry): boolean =>
    entry.kind === "capture" && entry.recordingId === ownRecordingId && !entry.closed;
  const end = entries.filter(precedes).some(isRecording) ? undefined : head;
  return first(requests.filter(precedes)) ?? first(chunks.filter(precedes)) ?? end;
}

function first(entries: readonly Sendable[]): Sendable | undefined {
  if (entries.length === 0) return undefined;
  return entries.reduce((best, entry) => (inOrder(entry, best) < 0 ? entry : best));
}
