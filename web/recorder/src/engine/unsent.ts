/** What an owner can do with audio that the server refused for good. */

import type { EndOptions, NewMeeting } from "../state.ts";
import type { Context } from "./context.ts";
import { endEntries } from "./ending.ts";
import { type ChunkEntry, type Entry, inOrder, keys, SAMPLES_PER_MS } from "./entries.ts";

export function unsentChunks({ outbox }: Context, meetingId: string): ChunkEntry[] {
  const chunks = outbox.ofKind("chunk");
  return chunks.filter((chunk) => chunk.meetingId === meetingId && chunk.aside).sort(inOrder);
}

/** The chunks end to end, without the time between them. Rejects if any cannot be read. */
export async function unsentAsWav(context: Context, meetingId: string): Promise<Blob> {
  const parts: Blob[] = [];
  for (const { key } of unsentChunks(context, meetingId)) {
    const pcm = await context.outbox.readAudio(key);
    // A blob for each, since the browser can keep those on disk.
    if (pcm) parts.push(new Blob([pcm]));
  }
  const header = wavHeader(parts.reduce((sum, part) => sum + part.size, 0));
  return new Blob([header, ...parts], { type: "audio/wav" });
}

/**
 * Queues the chunks again as an ended meeting, with a capture for each unbroken run of them. Notes
 * that were set aside with them go along.
 */
export function importUnsent(
  context: Context,
  meetingId: string,
  as: NewMeeting & EndOptions,
): string {
  const { outbox, platform, time, device } = context;
  const runs = unbrokenRuns(unsentChunks(context, meetingId));
  const origins = new Map(outbox.ofKind("capture").map((entry) => [entry.captureId, entry]));
  if (!runs[0]) throw new Error("This meeting has no unsent audio");

  const newId = platform.newId();
  const next = (key: string) => ({ key, meetingId: newId, order: outbox.nextOrder() });
  const origin = origins.get(runs[0][0].captureId);
  const { title = origin?.title ?? "", language, workspaceId = origin?.workspaceId } = as;
  // Its meeting may have been made private since, which only the server can tell.
  const meeting = { title, language, workspaceId, private: as.private ?? true };
  const written = time.stamp();
  const put: Entry[] = [{ kind: "create", ...next(keys.create(newId)), ...meeting, backlog: true }];
  let offsetMs = 0;
  for (const run of runs) {
    const [first] = run;
    const captureId = platform.newId();
    const end = run.reduce((sum, chunk) => sum + chunk.samples, 0);
    const figures = { captureId, end, chunks: run.length };
    const originAt = origins.get(first.captureId)?.startedAt ?? written.steadyMs;
    const startedAt = originAt + first.start / SAMPLES_PER_MS;
    const common = { ...next(keys.capture(captureId)), captureId };
    const opened = { ...common, recordingId: captureId, startedAt };
    put.push(
      {
        kind: "capture",
        ...opened,
        ...figures,
        title,
        workspaceId,
        offsetMs,
        loose: null,
        closed: true,
        written,
      },
      { kind: "open", ...opened, key: keys.open(captureId), device, backlog: true },
      { kind: "close", ...next(keys.close(captureId)), ...figures, reason: "paused" },
      // A chunk keeps its key, and so its audio.
      ...run.map(({ key, start, samples, sha256 }, seq): Entry => {
        return { kind: "chunk", ...common, key, seq, start: start - first.start, samples, sha256 };
      }),
    );
    offsetMs += end / SAMPLES_PER_MS;
  }
  for (const note of outbox.ofKind("note").sort(inOrder)) {
    if (note.meetingId !== meetingId || !note.aside) continue;
    put.push({ ...note, ...next(note.key), title, aside: undefined });
  }
  const chosen = outbox.ofKind("keep").find((keep) => keep.meetingId === meetingId);
  put.push(...endEntries(context, newId, written, as.keepAudioDays ?? chosen?.days));
  outbox.remove([], put);
  return newId;
}

function unbrokenRuns(chunks: readonly ChunkEntry[]): [ChunkEntry, ...ChunkEntry[]][] {
  const runs: [ChunkEntry, ...ChunkEntry[]][] = [];
  for (const chunk of chunks) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    const follows =
      last?.captureId === chunk.captureId && last.start + last.samples === chunk.start;
    if (run && follows) run.push(chunk);
    else runs.push([chunk]);
  }
  return runs;
}

function wavHeader(dataBytes: number): ArrayBuffer {
  const rate = SAMPLES_PER_MS * 1000;
  const header = new DataView(new ArrayBuffer(44));
  const text = (at: number, value: string): void => {
    new Uint8Array(header.buffer).set(new TextEncoder().encode(value), at);
  };
  text(0, "RIFF");
  header.setUint32(4, 36 + dataBytes, true);
  text(8, "WAVEfmt ");
  header.setUint32(16, 16, true); // bytes of format
  header.setUint16(20, 1, true); // PCM
  header.setUint16(22, 1, true); // channels
  header.setUint32(24, rate, true);
  header.setUint32(28, rate * 2, true); // bytes a second
  header.setUint16(32, 2, true); // bytes a sample
  header.setUint16(34, 16, true); // bits a sample
  text(36, "data");
  header.setUint32(40, dataBytes, true);
  return header.buffer;
}
