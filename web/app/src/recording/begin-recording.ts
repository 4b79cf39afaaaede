import type { StartResult } from "@ieum/recorder";
import { unlockChime } from "../alerts/chime.ts";
import { loginNeeded } from "../api/client.ts";
import { refreshMeeting } from "../meeting/api.ts";
import type { MeetingView } from "../meeting/view.ts";
import type { Session } from "../session/session.ts";

/** Runs a press that should start recording, and puts a refusal on show. */
export async function beginRecording(
  session: Session,
  meetingId: string | undefined,
  start: () => Promise<StartResult>,
): Promise<StartResult> {
  unlockChime();
  session.refused.set(null);
  const result = await start();
  if (meetingId) refreshMeeting(meetingId);
  if (result.ok || result.refusal.code === "cancelled") return result;

  if (result.refusal.code === "login_needed") loginNeeded.set(true);
  else session.refused.set({ meetingId, refusal: result.refusal });
  return result;
}

/** With the id of the capture to replace, it takes over from the window that holds that one. */
export function resume(
  session: Session,
  view: Pick<MeetingView, "id" | "title" | "durationMs" | "server">,
  replaces?: string,
): Promise<StartResult> {
  const { id, title, durationMs, server } = view;
  const meeting = { id, title, duration_ms: durationMs, workspace_id: server?.workspace_id };
  const { recorder } = session;
  return beginRecording(session, view.id, () =>
    replaces ? recorder.takeOver(meeting, replaces) : recorder.resume(meeting),
  );
}
