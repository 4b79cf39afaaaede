import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Banner } from "../ui/banner.tsx";
import { statusQuery } from "./api.ts";

/** Explains why no text is appearing, when the reason lies with the server's speech model. */
export function SpeechNotice(): ReactNode {
  const { t } = useTranslation();
  const { data } = useQuery(statusQuery);
  if (!data || data.speech.state === "ready") return null;
  const { state, percent } = data.speech;
  const title = t(`speech.${state}`);
  const progress = percent != null && <progress max={100} value={percent} aria-label={title} />;
  return (
    <Banner tone="info" title={title} actions={progress}>
      {t("speech.catchesUp")}
    </Banner>
  );
}
