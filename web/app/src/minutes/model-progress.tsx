import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { MeetingView } from "../meeting/view.ts";
import { statusQuery, WAITING_POLL_MS } from "../server-status/api.ts";
import { fileSize } from "../text/format.ts";
import { Progress } from "../ui/progress.tsx";

/** How far the server's own language model has come with the minutes, or why it wrote none. */
export function ModelProgress({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  const state = view.server?.model_minutes;
  if (!state) return null;
  return (
    <div className="model-progress">
      {state.failure ? (
        <p className="hint">{t(`modelMinutes.failure.${state.failure}`)}</p>
      ) : (
        <Writing percent={state.percent ?? 0} />
      )}
    </div>
  );
}

function Writing({ percent }: { percent: number }): ReactNode {
  const { t, i18n } = useTranslation();
  const { data, isError } = useQuery({ ...statusQuery, refetchInterval: WAITING_POLL_MS });
  const download = isError ? null : data?.minutes_download;
  const size = download?.bytes ? ` (${fileSize(download.bytes, i18n.language)})` : "";
  return (
    <>
      <p className="hint" role="status">
        {download
          ? t("modelMinutes.downloading", { what: download.model + size })
          : t("modelMinutes.writing")}
      </p>
      <Progress
        label={t(download ? "modelMinutes.download" : "modelMinutes.progress")}
        share={(download?.percent ?? percent) / 100}
      />
    </>
  );
}
