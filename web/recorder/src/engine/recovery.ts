import { CaptureWriter } from "./capture-writer.ts";
import { type Context, lockNames } from "./context.ts";
import { frameKeys, keys } from "./entries.ts";
import type { Pcm } from "./platform.ts";

/** Seals and closes the captures whose page is gone, and gives their meetings' ids. */
export async function recover(context: Context, ownRecordingId?: string): Promise<string[]> {
  const { outbox, platform } = context;
  const meetingIds: string[] = [];
  for (const { meetingId, captureId, recordingId, closed } of outbox.ofKind("capture")) {
    if (closed || recordingId === ownRecordingId) continue;
    const lock = await platform.locks.tryAcquire(lockNames.recording(recordingId));
    if (!lock) continue;
    if (await close(context, captureId)) {
      meetingIds.push(meetingId);
      // Hold the lock until the close is stored, or another tab would seal the same frames again.
      void outbox.stored().then(() => lock.release());
    } else await lock.release();
  }
  return meetingIds;
}

async function close(context: Context, captureId: string): Promise<boolean> {
  const { outbox } = context;
  // The capture's page may have stored more frames after this tab last read the outbox.
  if (!(await outbox.refresh())) return false;
  const capture = outbox.ofKind("capture").find((entry) => entry.key === keys.capture(captureId));
  if (!capture || capture.closed) return false;

  const frames: Pcm[] = [];
  try {
    for (const key of frameKeys(capture)) {
      const frame = await outbox.readAudio(key);
      // A frame is missing only if the store was wiped. The frames before it are still good.
      if (!frame) break;
      frames.push(frame);
    }
  } catch {
    return false;
  }
  new CaptureWriter(context, capture, frames).close("interrupted");
  return true;
}
