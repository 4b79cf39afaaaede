import { useMutation } from "@tanstack/react-query";
import { Download, RotateCw, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { audioUrl, deleteAudio, retryTranscription } from "../api/meetings.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import type { MeetingView } from "./view.ts";

/** For a meeting whose transcription has failed for good. */
export function KeptAudio({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const [deleting, setDeleting] = useState(false);
  const retry = useMutation({ mutationFn: () => retryTranscription(user.id, view.id) });
  const captures = view.server?.captures.filter((capture) => capture.duration_ms > 0) ?? [];
  const title = view.title || t("common.untitled");
  const several = captures.length > 1;

  return (
    <section className="kept-audio card" aria-labelledby="kept-audio-title">
      <h2 id="kept-audio-title">{t("failed.title")}</h2>
      <p className="muted">{t("failed.body")}</p>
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
            href={audioUrl(view.id, id)}
            download={several ? `${title} ${index + 1}.wav` : `${title}.wav`}
          >
            <Download aria-hidden />
            {several ? t("failed.downloadPart", { number: index + 1 }) : t("common.download")}
          </a>
        ))}
        {view.owned && (
          <Button icon={Trash2} onClick={() => setDeleting(true)}>
            {t("failed.delete")}
          </Button>
        )}
      </div>
      <ErrorText error={retry.error} />
      {deleting && (
        <ConfirmDialog
          title={t("failed.deleteTitle")}
          description={t("failed.deleteBody")}
          confirm={t("failed.delete")}
          tone="danger"
          action={() => deleteAudio(user.id, view.id)}
          onClose={() => setDeleting(false)}
        />
      )}
    </section>
  );
}
