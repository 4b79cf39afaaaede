import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { fileSize } from "../text/format.ts";
import { Banner } from "../ui/banner.tsx";
import { statusQuery } from "./api.ts";

export function DiskNotice(): ReactNode {
  const { t, i18n } = useTranslation();
  const bytes = useQuery(statusQuery).data?.low_disk_bytes;
  if (bytes == null) return null;
  return (
    <Banner tone="warning" title={t("disk.title")}>
      {t("disk.body", { size: fileSize(bytes, i18n.language) })}
    </Banner>
  );
}
