import type { CloseReason } from "../wire.ts";
import { CaptureWriter } from "./capture-writer.ts";
import { type Context, lockNames } from "./context.ts";
import { frameKeys, keys } from "./entries.ts";
import type { Pcm } from "./platform.ts";

/** Seals and closes the captures whose page is gone. Gives the meetings that this interrupted. */
export async function recover(context: Context, ownRecordingId?: string): Promise<string[]> {
  const { outbox, platform } = context;
  const meetingIds: string[] = [];
  for (const { meetingId, captureId, recordingId, closed } of outbox.ofKind("capture")) {
    if (closed || recordingId === ownRecordingId) continue;
    const lock = await platform.locks.tryAcquire(lockNames.recording(recordingId));
    if (!lock) continue;
    const reason = await close(context, captureId);
    if (reason) {
      if (reason === "interrupted") meetingIds.push(meetingId);
      // Hold the lock until the close is stored, or another tab would seal the same frames again.
      void outbox.stored().then(() => lock.release());
    } else await lock.release();
  }
  return meetingIds;
}

/** Gives the reason that it closed the capture with, or null if it did not. */
async function close(context: Context, captureId: string): Promise<CloseReason | null> {
  const { outbox } = context;
  // The capture's page may have stored more frames after this tab last read the outbox.
  if (!(await outbox.refresh())) return null;
  const capture = outbox.ofKind("capture").find((entry) => entry.key === keys.capture(captureId));
  if (!capture || capture.closed) return null;

  const frames: Pcm[] = [];
  try {
    for (const key of frameKeys(capture)) {
      const frame = await outbox.readAudio(key);
      // A frame is missing only if the store was wiped. The frames before it are still good.
      if (!frame) break;
      frames.push(frame);
    }
  } catch {
    return null;
  }
  const reason = capture.askedToStop ? "paused" : "interrupted";
  new CaptureWriter(context, capture, frames).close(reason);
  return reason;
}
