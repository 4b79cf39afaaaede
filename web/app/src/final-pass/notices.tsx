import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { MeetingView } from "../meeting/view.ts";
import { modelName } from "../text/model-name.ts";
import { NoticeCard } from "../ui/notice-card.tsx";

/** Why a meeting has the faster model's text, unless its owner chose that. */
export function GivenUpNotice({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  const failure = view.server?.final_pass?.failure;
  if (!failure || failure === "cancelled") return null;
  return (
    <NoticeCard title={t("finalPass.failedTitle")}>
      <p className="hint">
        {t(`finalPass.failure.${failure}`)} {t("finalPass.consequence")}
      </p>
    </NoticeCard>
  );
}

/** Which models wrote a finished meeting's transcript. */
export function WrittenBy({ view }: { view: MeetingView }): ReactNode {
  const { t, i18n } = useTranslation();
  const models = view.server?.models ?? [];
  const names = new Intl.ListFormat(i18n.language).format(models.map(modelName));
  const sentences = [
    view.server?.final_pass?.failure === "cancelled" && t("finalPass.cancelled"),
    names && t("finalPass.models", { names }),
  ].filter(Boolean);
  return sentences.length > 0 && <p className="hint written-by">{sentences.join(" ")}</p>;
}
