import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { useTitle } from "./title.ts";

export function PageHeader({ title, about }: { title: string; about: string }): ReactNode {
  const { t } = useTranslation();
  useTitle("page", title);
  return (
    <div className="page-header">
      <Link href="/" className="button quiet icon-only" aria-label={t("common.allMeetings")}>
        <ChevronLeft aria-hidden />
      </Link>
      <div>
        <h1>{title}</h1>
        <p className="hint">{about}</p>
      </div>
    </div>
  );
}
