import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { fileSize } from "../text/format.ts";
import { modelName } from "../text/model-name.ts";
import { Progress } from "../ui/progress.tsx";
import { statusQuery, WAITING_POLL_MS } from "./api.ts";

/** How far a final transcript has come or, while it waits for a model, how far that download has. */
export function TranscriptProgress(props: { label: string; share: number }): ReactNode {
  const { t, i18n } = useTranslation();
  const { data, isError } = useQuery({ ...statusQuery, refetchInterval: WAITING_POLL_MS });
  if (!data?.download || isError) return <Progress {...props} />;
  const { model, bytes, percent } = data.download;
  const name = modelName(model);
  const what = bytes === null ? name : `${name} (${fileSize(bytes, i18n.language)})`;
  return (
    <div className="model-download">
      <p className="hint" role="status">
        {t("speech.downloading", { what })}
      </p>
      <Progress label={t("speech.download")} share={percent / 100} />
    </div>
  );
}
