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
 */
export function nextToSend(
  entries: readonly Entry[],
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
  return first(requests.filter(precedes)) ?? first(chunks.filter(precedes)) ?? head;
}

function first(entries: readonly Sendable[]): Sendable | undefined {
  if (entries.length === 0) return undefined;
  return entries.reduce((best, entry) => (inOrder(entry, best) < 0 ? entry : best));
}
