import { CircleAlert, CloudOff, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { hasCode } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { useTitle } from "./title.ts";

export function Loading(): ReactNode {
  const { t } = useTranslation();
  return (
    <p className="loading" role="status">
      {t("common.loading")}
    </p>
  );
}

interface FailureProps {
  error: Error;
  heading?: "h1" | "h2" | "h3";
  onRetry(): unknown;
}

export function LoadFailure({ error, heading = "h1", onRetry }: FailureProps): ReactNode {
  const { t } = useTranslation();
  const content = hasCode(error, "unreachable")
    ? { icon: CloudOff, title: t("shell.offlineTitle"), body: t("shell.offlineBody") }
    : { icon: CircleAlert, title: t("shell.errorTitle"), body: t("error.other") };
  return (
    <EmptyState heading={heading} {...content}>
      <Button onClick={() => onRetry()}>{t("common.tryAgain")}</Button>
    </EmptyState>
  );
}

export function NotFound(): ReactNode {
  const { t } = useTranslation();
  const title = t("shell.notFoundTitle");
  useTitle("page", title);
  return (
    <EmptyState heading="h1" icon={SearchX} title={title} body={t("shell.notFoundBody")}>
      <Link href="/" className="button plain">
        {t("common.allMeetings")}
      </Link>
    </EmptyState>
  );
}

export function Crashed({ onRetry }: { onRetry(): void }): ReactNode {
  const { t } = useTranslation();
  const title = t("shell.crashTitle");
  return (
    <EmptyState heading="h1" icon={CircleAlert} title={title} body={t("shell.crashBody")}>
      <Button onClick={onRetry}>{t("common.tryAgain")}</Button>
    </EmptyState>
  );
}
