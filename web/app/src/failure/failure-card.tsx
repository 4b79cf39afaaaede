import { useMutation } from "@tanstack/react-query";
import { Download, RotateCw, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Meeting, Row } from "../api/types.ts";
import type { MeetingView } from "../meeting/view.ts";
import { regenerateMinutes } from "../minutes/api.ts";
import { deleteAudio } from "../playback/api.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { NoticeCard } from "../ui/notice-card.tsx";
import { captureAudioUrl, retryTranscription } from "./api.ts";
import { downloadable } from "./downloads.ts";

interface Props {
  view: MeetingView;
  meeting: Meeting;
  rows: readonly Row[];
}

/** Why work on a meeting has failed for good, and what can be done. An import's page has its own. */
export function FailureCard({ view, meeting, rows }: Props): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const [deleting, setDeleting] = useState(false);
  const retry = useMutation({ mutationFn: () => retryTranscription(user.id, view.id) });
  const cause =
    !meeting.failure || meeting.failure === "import" ? "transcription" : meeting.failure;
  const captures = downloadable(meeting, rows);
  const title = view.title || t("common.untitled");
  const several = captures.length > 1;
  const deletable = cause !== "minutes" || meeting.audio_whole;

  return (
    <section className="warning-card card" aria-labelledby="failure-title">
      <h2 id="failure-title">{t(`failed.${cause}.title`)}</h2>
      <p className="muted">
        {t(`failed.${cause}.body`)}{" "}
        {t(view.owned ? `failed.${cause}.advice` : "failed.ownerRetries")}
      </p>
      <div className="button-row">
        {view.owned && (
          <Button
            tone="primary"
            icon={RotateCw}
            busy={retry.isPending}
            onClick={() => retry.mutate()}
          >
            {t("failed.retry")}
          </Button>
        )}
        {captures.map(({ id }, index) => (
          <a
            key={id}
            className="button plain"
            href={captureAudioUrl(view.id, id)}
            download={several ? `${title} ${index + 1}.wav` : `${title}.wav`}
          >
            <Download aria-hidden />
            {several ? t("failed.downloadPart", { number: index + 1 }) : t("common.download")}
          </a>
        ))}
        {view.owned && deletable && (
          <Button icon={Trash2} onClick={() => setDeleting(true)}>
            {t("failed.delete")}
          </Button>
        )}
      </div>
      <ErrorText error={retry.error} />
      {deleting && (
        <ConfirmDialog
          title={t("failed.deleteTitle")}
          description={t(cause === "minutes" ? "player.deleteBody" : "failed.deleteBody")}
          confirm={t("failed.delete")}
          tone="danger"
          action={() => deleteAudio(user.id, view.id)}
          onClose={() => setDeleting(false)}
        />
      )}
    </section>
  );
}

/** Deleting the audio of a meeting whose minutes failed leaves it done, and without any. */
export function NoMinutes({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const write = useMutation({ mutationFn: () => regenerateMinutes(user.id, view.id) });
  return (
    <NoticeCard title={t("failed.noMinutesTitle")}>
      <p className="hint">{t("failed.noMinutesBody")}</p>
      {view.owned && (
        <div className="button-row">
          <Button icon={RotateCw} busy={write.isPending} onClick={() => write.mutate()}>
            {t("failed.writeMinutes")}
          </Button>
        </div>
      )}
      <ErrorText error={write.error} />
    </NoticeCard>
  );
}
