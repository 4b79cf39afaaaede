import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { ProviderButton } from "../single-sign-on/provider-button.tsx";
import { Banner } from "../ui/banner.tsx";
import { logIn } from "./api.ts";
import { useRecorderState, useSession } from "./context.tsx";
import { CredentialsForm } from "./credentials-form.tsx";

export function LoginPage(): ReactNode {
  const { t } = useTranslation();
  return (
    <CredentialsForm
      title={t("session.logIn")}
      description={t("session.tagline")}
      submit={t("session.logIn")}
      action={logIn}
      footer={<OtherWays />}
    />
  );
}

/** For a login that ran out. The recorder lives on behind this page, with all that it holds. */
export function LoginAgainPage(): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const stopped = useRecorderState((state) => state.stopped?.asked === false);
  const waiting = useRecorderState((state) => Object.keys(state.meetings).length > 0);
  return (
    <CredentialsForm
      title={t("session.logInAgain")}
      description={t("session.expired")}
      submit={t("session.logIn")}
      email={user.email}
      action={logIn}
      footer={<OtherWays />}
    >
      {(stopped || waiting) && (
        <Banner tone={stopped ? "danger" : "info"} title={stopped ? t("stopped.title") : undefined}>
          {t("session.audioKept")}
        </Banner>
      )}
    </CredentialsForm>
  );
}

/** Ieum sends no email, so only whoever runs the server can set a new password. */
function OtherWays(): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <ProviderButton />
      <details className="forgotten hint">
        <summary>{t("session.forgot")}</summary>
        <p>{t("session.forgotBody")}</p>
        <code lang="en">
          ieum user reset-password EMAIL <span>--password-stdin</span>
        </code>
      </details>
    </>
  );
}
