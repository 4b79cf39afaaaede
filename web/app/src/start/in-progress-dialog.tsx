import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { useMeeting } from "../meeting/use-meeting.ts";
import { isFull } from "../meeting/view.ts";
import { resume } from "../recording/begin-recording.ts";
import { fateText, useDefaultKeepDays } from "../retention/keep-days.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";

interface Props {
  id: string;
  /** Another tab of this browser records it, which the server may not know. */
  inOtherTab: boolean;
  onStart(): Promise<void>;
  onClose(): void;
}

/** A person has one meeting in progress at a time. */
export function InProgressDialog({ id, inOtherTab, onStart, onClose }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const session = useSession();
  const { view } = useMeeting(id);
  const keptDays = useDefaultKeepDays(id, view);
  const live = inOtherTab || view?.status === "recording_elsewhere";
  const resumable = !live && !(view && isFull(view, session.durations));
  let situation: "otherTab" | "live" | "paused" | "full" | "unknown" = "unknown";
  if (inOtherTab) situation = "otherTab";
  else if (live) situation = "live";
  else if (view) situation = resumable ? "paused" : "full";
  const names = {
    title: view?.title || t("common.untitled"),
    device: view?.server?.lease?.device ?? "",
  };

  function goOn(): void {
    navigate(`/meetings/${id}`);
    if (resumable)
      void resume(session, view ?? { id, title: "", durationMs: 0, server: undefined });
  }

  async function replace(): Promise<void> {
    onClose();
    await session.recorder.end(id, { keepAudioDays: keptDays || undefined });
    await onStart();
  }

  return (
    <Dialog
      title={t("inProgress.title")}
      description={t(`inProgress.${situation}`, names)}
      onClose={onClose}
    >
      <p className="hint">
        {t("retention.ifEnded")} {fateText(keptDays, i18n)}
      </p>
      <div className="dialog-actions stacked">
        <Button tone="primary" onClick={goOn}>
          {t(resumable ? "inProgress.resume" : "inProgress.open")}
        </Button>
        <Button onClick={replace}>{t("inProgress.replace")}</Button>
        <Button tone="quiet" onClick={onClose}>
          {t("common.cancel")}
        </Button>
      </div>
    </Dialog>
  );
}
