/** What a meeting's page shows while its file is on the way, or when it could not be used. */

import { useMutation } from "@tanstack/react-query";
import { CloudUpload, RotateCw, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { ApiError } from "../api/client.ts";
import type { Meeting } from "../api/types.ts";
import { retryTranscription } from "../failure/api.ts";
import { DeleteDialog } from "../meeting/delete-dialog.tsx";
import type { MeetingView } from "../meeting/view.ts";
import { useSession } from "../session/context.tsx";
import { duration, fileSize } from "../text/format.ts";
import { Banner } from "../ui/banner.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { Progress } from "../ui/progress.tsx";
import { useSignal } from "../ui/signal.ts";
import { keepsTheFile } from "./api.ts";
import { FileButton } from "./file-button.tsx";

interface Props {
  view: MeetingView;
  file: NonNullable<Meeting["import"]>;
}

export function Uploading({ view, file }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const { importer } = useSession();
  const upload = useSignal(importer.uploads)[view.id];
  const resume = useMutation({ mutationFn: (again: File) => importer.resume(view.id, again) });
  const names = { name: file.name, size: fileSize(file.bytes, i18n.language) };

  if (upload && !upload.error) {
    return (
      <div className="card waiting">
        <EmptyState
          icon={CloudUpload}
          title={t("import.uploadingTitle")}
          body={t("import.uploadingBody", names)}
        >
          <Progress label={t("import.uploadingTitle")} share={upload.share} />
        </EmptyState>
        {upload.held && <HeldBanner held={upload.held} />}
      </div>
    );
  }
  return (
    <div className="card waiting">
      <EmptyState
        icon={CloudUpload}
        title={t("import.unfinishedTitle")}
        body={t(view.owned ? "import.unfinishedBody" : "import.unfinishedOthers", names)}
      >
        <ErrorText error={resume.error ?? upload?.error ?? null} />
        {view.owned && (
          <FileButton
            tone="primary"
            busy={resume.isPending}
            onFiles={([again]) => again && resume.mutate(again)}
          >
            {t("import.again")}
          </FileButton>
        )}
      </EmptyState>
    </div>
  );
}

function HeldBanner({ held: { code, status } }: { held: ApiError }): ReactNode {
  const { t } = useTranslation();
  let cause: "offline" | "not_ieum" | "login_needed" | "server_error" = "server_error";
  if (code === "unreachable") cause = status === 0 ? "offline" : "not_ieum";
  else if (status === 401) cause = "login_needed";
  return (
    <Banner tone="warning">
      {t(`uploadHeld.${cause}`, { status })} {t("import.retrying")}
    </Banner>
  );
}

export function ImportFailure({ view, file }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const { user, durations } = useSession();
  const [deleting, setDeleting] = useState(false);
  const retry = useMutation({ mutationFn: () => retryTranscription(user.id, view.id) });
  const limit = duration(durations.max_recording_ms, i18n.language);
  return (
    <section className="warning-card card" aria-labelledby="import-failure-title">
      <h2 id="import-failure-title">{t("import.failedTitle")}</h2>
      <p role="alert">
        {t(`import.failure.${file.failure ?? "unreadable"}`, { limit })}{" "}
        {file.failure_line && t("import.failureLine", { line: file.failure_line })}
      </p>
      <p className="hint">
        {file.name} · {fileSize(file.bytes, i18n.language)}
      </p>
      {view.owned && (
        <div className="button-row">
          {keepsTheFile(file.failure) && (
            <Button
              tone="primary"
              icon={RotateCw}
              busy={retry.isPending}
              onClick={() => retry.mutate()}
            >
              {t("failed.retry")}
            </Button>
          )}
          <Button icon={Trash2} onClick={() => setDeleting(true)}>
            {t("meeting.deleteConfirm")}
          </Button>
        </div>
      )}
      <ErrorText error={retry.error} />
      {deleting && <DeleteDialog view={view} onClose={() => setDeleting(false)} />}
    </section>
  );
}
