import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { ApiError } from "../api/client.ts";
import { MAX_PERSON_NAME_LENGTH } from "../api/limits.ts";
import { CalendarSection } from "../calendar/calendar-section.tsx";
import { useSession } from "../session/context.tsx";
import { useMe } from "../session/use-me.ts";
import { PageHeader } from "../shell/page-header.tsx";
import { SettingsTabs } from "../shell/settings-tabs.tsx";
import { ProviderSection } from "../single-sign-on/provider-section.tsx";
import { CheckField, TextField } from "../ui/fields.tsx";
import { GuardedForm } from "../ui/guarded-form.tsx";
import { SettingsForm, SettingsSection } from "../ui/settings-section.tsx";
import { VoiceSection } from "../voice/voice-section.tsx";
import { useChosenWorkspace, useFreshWorkspaces } from "../workspace/chosen-workspace.ts";
import { changePassword, setDisplayName, tokens } from "./api.ts";
import { Logins } from "./logins.tsx";
import { TokensSection } from "./tokens-section.tsx";

export function AccountPage(): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const workspace = useChosenWorkspace();
  useFreshWorkspaces();
  const hasPassword = user.has_password;
  return (
    <div className="narrow-page">
      <PageHeader title={t("account.title")} about={user.email} />
      <SettingsTabs workspaceId={workspace?.id} />
      <NameSection />
      <CalendarSection />
      <VoiceSection />
      <ProviderSection />
      <SettingsSection
        title={t("session.password")}
        description={t(hasPassword ? "account.passwordHint" : "account.noPassword")}
      >
        {hasPassword && <PasswordForm />}
      </SettingsSection>
      <Logins />
      <TokensSection />
    </div>
  );
}

function NameSection(): ReactNode {
  const { t } = useTranslation();
  const me = useMe();
  return (
    <SettingsSection title={t("account.profile")} description={t("account.profileHint")}>
      <GuardedForm
        current={{ name: me.name ?? "" }}
        read={(form) => ({ name: String(form.get("name")).trim() })}
        save={({ name }) => setDisplayName(me.id, name)}
      >
        {({ name }) => (
          <TextField
            label={t("account.name")}
            name="name"
            defaultValue={name}
            maxLength={MAX_PERSON_NAME_LENGTH}
            autoComplete="name"
          />
        )}
      </GuardedForm>
    </SettingsSection>
  );
}

function PasswordForm(): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const [changes, setChanges] = useState(0);
  const { queryKey, list } = tokens(user.id);
  const tokenCount = useQuery({ queryKey, queryFn: list }).data?.keys.length ?? 0;

  async function change(form: FormData): Promise<void> {
    if (form.get("new") !== form.get("again")) throw new ApiError("passwords_differ");
    await changePassword(
      user.id,
      String(form.get("current")),
      String(form.get("new")),
      form.has("revoke"),
    );
    setChanges(changes + 1);
  }

  const secret = { type: "password", required: true, maxLength: 1024 };
  const fresh = { ...secret, autoComplete: "new-password", minLength: 8 };
  return (
    <SettingsForm disposable action={change}>
      {/* A new key empties the fields. The hidden one tells a password manager whose they are. */}
      <div key={changes} className="fields">
        <input hidden readOnly autoComplete="username" value={user.email} />
        <TextField
          label={t("account.current")}
          name="current"
          autoComplete="current-password"
          {...secret}
        />
        <TextField
          label={t("account.new")}
          hint={t("session.passwordHint")}
          name="new"
          {...fresh}
        />
        <TextField label={t("account.again")} name="again" {...fresh} />
        {tokenCount > 0 && (
          <CheckField
            label={t("passwordTokens.revoke", { number: tokenCount })}
            hint={t("passwordTokens.hint")}
            name="revoke"
            defaultChecked
          />
        )}
      </div>
    </SettingsForm>
  );
}
