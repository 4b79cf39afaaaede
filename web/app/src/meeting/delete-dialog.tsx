import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { hasCode } from "../api/client.ts";
import { useSession } from "../session/context.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { deleteMeeting } from "./api.ts";
import type { MeetingView } from "./view.ts";

export function DeleteDialog({ view, onClose }: { view: MeetingView; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const { user, recorder, importer } = useSession();

  async function remove(): Promise<void> {
    if (view.status === "recording_here") await recorder.pause();
    // The server goes first: if it refuses, nothing here has been thrown away.
    // It may have a meeting that seems to be only here, if its answer to the create was lost.
    await deleteMeeting(user.id, view.id).catch((error) => {
      if (!view.onlyHere || !hasCode(error, "unreachable")) throw error;
    });
    navigate("/", { replace: true });
    importer.forget(view.id);
    await recorder.discardMeeting(view.id);
    if (recorder.getState().stopped?.meetingId === view.id) recorder.dismissStop();
  }

  return (
    <ConfirmDialog
      title={t("meeting.deleteTitle")}
      description={t("meeting.deleteBody")}
      confirm={t("meeting.deleteConfirm")}
      tone="danger"
      action={remove}
      onClose={onClose}
    />
  );
}
