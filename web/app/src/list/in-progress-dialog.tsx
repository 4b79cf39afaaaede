import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { useMeeting } from "../meeting/use-meeting.ts";
import { resume } from "../recording/press.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";

interface Props {
  id: string;
  onStart(): Promise<void>;
  onClose(): void;
}

/** A person has one meeting in progress at a time. */
export function InProgressDialog({ id, onStart, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const session = useSession();
  const { view } = useMeeting(id);
  const live = view?.status === "recording_elsewhere";
  const names = {
    title: view?.title || t("common.untitled"),
    device: view?.server?.lease?.device ?? "",
  };

  function goOn(): void {
    navigate(`/meetings/${id}`);
    if (!live) void resume(session, view ?? { id, title: "", durationMs: 0 });
  }

  async function replace(): Promise<void> {
    onClose();
    await session.recorder.end(id);
    await onStart();
  }

  return (
    <Dialog
      title={t("inProgress.title")}
      description={
        view ? t(live ? "inProgress.live" : "inProgress.paused", names) : t("inProgress.unknown")
      }
      onClose={onClose}
    >
      <div className="dialog-actions stacked">
        <Button tone="primary" onClick={goOn}>
          {t(live ? "inProgress.open" : "inProgress.resume")}
        </Button>
        <Button onClick={replace}>{t("inProgress.replace")}</Button>
        <Button tone="quiet" onClick={onClose}>
          {t("common.cancel")}
        </Button>
      </div>
    </Dialog>
  );
}
