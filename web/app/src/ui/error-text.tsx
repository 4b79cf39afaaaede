import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { ApiError } from "../api/client.ts";
import { en } from "../text/strings.ts";

export function ErrorText({ error }: { error: Error | null }): ReactNode {
  const { t } = useTranslation();
  if (!error) return null;
  const known = error instanceof ApiError && error.code in en.error;
  const code = known ? (error.code as keyof typeof en.error) : "other";
  return (
    <p className="error-text" role="alert">
      {t(`error.${code}`)}
    </p>
  );
}
