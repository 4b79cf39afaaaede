import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Banner } from "../ui/banner.tsx";

/** `failure` is the server's word for it, such as "HTTP 404". */
export function DeliveryFailure({ failure }: { failure: string | null | undefined }): ReactNode {
  const { t } = useTranslation();
  if (!failure) return null;
  const isRefused = /^HTTP 4(?!29)/.test(failure);
  return (
    <Banner tone="warning" title={t("webhook.failed")}>
      {t(isRefused ? "webhook.refused" : "webhook.away")} <span lang="en">({failure})</span>
    </Banner>
  );
}
