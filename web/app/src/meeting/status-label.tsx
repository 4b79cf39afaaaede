import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { MeetingStatus } from "./view.ts";

export function StatusLabel({ status }: { status: MeetingStatus }): ReactNode {
  const { t } = useTranslation();
  return <span className={`status ${status}`}>{t(`status.${status}`)}</span>;
}
