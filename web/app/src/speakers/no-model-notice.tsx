import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { MeetingView } from "../meeting/view.ts";
import { NoticeCard } from "../ui/notice-card.tsx";

/** Explains why rows have no speaker, when the reason lies with the server. */
export function NoModelNotice({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  if (view.server?.labelling !== "no_model") return null;
  return (
    <NoticeCard title={t("speakers.noModelTitle")}>
      <p className="hint">
        {t("speakers.noModelBody")} {view.owned && t("speakers.noModelHint")}
      </p>
    </NoticeCard>
  );
}
