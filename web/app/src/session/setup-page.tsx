import { SquareTerminal } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useLocationProperty } from "wouter/use-browser-location";
import { createFirstAccount } from "../api/session.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { CredentialsForm } from "./credentials-form.tsx";

export function SetupPage(): ReactNode {
  const { t } = useTranslation();
  // The token travels in the fragment, which reaches no log.
  const token = useLocationProperty(() => location.hash.slice(1));
  if (!token) {
    const [title, body] = [t("session.setupLinkTitle"), t("session.setupLinkBody")];
    return <EmptyState heading="h1" icon={SquareTerminal} title={title} body={body} />;
  }
  return (
    <CredentialsForm
      title={t("session.setupTitle")}
      description={t("session.setupBody")}
      submit={t("session.createAccount")}
      action={(credentials) => createFirstAccount({ ...credentials, token })}
      newAccount
    />
  );
}
