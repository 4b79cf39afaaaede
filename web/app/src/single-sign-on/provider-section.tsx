import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { userQuery } from "../session/api.ts";
import { useRecorderState, useSession } from "../session/context.tsx";
import { Banner } from "../ui/banner.tsx";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { TextField } from "../ui/fields.tsx";
import { SettingsSection } from "../ui/settings-section.tsx";
import { disconnectProvider } from "./api.ts";
import { ProviderButton, useProvider, useSignInError } from "./provider-button.tsx";

/** Connects and disconnects the identity provider. Without a password it is the only way in. */
export function ProviderSection(): ReactNode {
  const { t } = useTranslation();
  const session = useSession();
  // The session's own copy of the user does not follow changes.
  const user = useQuery({ ...userQuery, enabled: false }).data ?? session.user;
  const name = useProvider();
  const failure = useSignInError();
  const recording = useRecorderState((state) => state.phase !== "idle");
  const [asking, setAsking] = useState(false);
  if (!name || !user.has_password) return null;

  const connect = recording ? (
    <Banner tone="info">{t("provider.later")}</Banner>
  ) : (
    <ProviderButton connect next="/account" />
  );
  return (
    <SettingsSection
      title={t("provider.title")}
      description={t(user.provider_connected ? "provider.connected" : "provider.hint", { name })}
    >
      {user.provider_connected ? (
        <div className="provider">
          <Button className="large" onClick={() => setAsking(true)}>
            {t("disconnect.open", { name })}
          </Button>
          <ErrorText error={failure} />
        </div>
      ) : (
        connect
      )}
      {asking && (
        <ConfirmDialog
          title={t("disconnect.title", { name })}
          description={t("disconnect.body")}
          confirm={t("disconnect.confirm")}
          tone="danger"
          action={(form) => disconnectProvider(user.id, String(form.get("password")))}
          onClose={() => setAsking(false)}
        >
          <input hidden readOnly autoComplete="username" value={user.email} />
          <TextField
            label={t("session.password")}
            name="password"
            type="password"
            autoComplete="current-password"
            maxLength={1024}
            required
          />
        </ConfirmDialog>
      )}
    </SettingsSection>
  );
}
