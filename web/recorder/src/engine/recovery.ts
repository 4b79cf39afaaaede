import { CaptureWriter } from "./capture-writer.ts";
import { type Context, lockNames } from "./context.ts";
import { frameKeys, keys } from "./entries.ts";
import type { Pcm } from "./platform.ts";

export interface Known {
  /** The recording that is running in this page. */
  readonly ownRecordingId?: string;
  /** A capture whose page was closed or reloaded, rather than crashed. */
  readonly leftCaptureId?: string;
}

/** Seals and closes the captures whose page is gone. */
export async function recover(context: Context, known: Known): Promise<void> {
  const { ownRecordingId, leftCaptureId } = known;
  const { outbox, platform } = context;
  for (const { captureId, recordingId, closed } of outbox.ofKind("capture")) {
    if (closed || recordingId === ownRecordingId) continue;
    const lock = await platform.locks.tryAcquire(lockNames.recording(recordingId));
    if (!lock) continue;
    const done = await close(context, captureId, captureId === leftCaptureId);
    // Until the store has it, another tab would cut the same frames again.
    if (done) void outbox.stored().then(() => lock.release());
    else await lock.release();
  }
}

async function close(context: Context, captureId: string, left: boolean): Promise<boolean> {
  const { outbox } = context;
  // Its page may have written more between our last look and its end.
  if (!(await outbox.refresh())) return false;
  const capture = outbox.ofKind("capture").find((entry) => entry.key === keys.capture(captureId));
  if (!capture || capture.closed) return false;

  const frames: Pcm[] = [];
  try {
    for (const key of frameKeys(capture)) {
      const frame = await outbox.readAudio(key);
      // Only a wiped store lacks one. What came before it is still in its place.
      if (!frame) break;
      frames.push(frame);
    }
  } catch {
    return false;
  }
  new CaptureWriter(context, capture, frames).close(left ? "left" : "interrupted");
  return true;
}
