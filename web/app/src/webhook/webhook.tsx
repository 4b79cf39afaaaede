import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useSession } from "../session/context.tsx";
import { Banner } from "../ui/banner.tsx";
import { CopyField } from "../ui/copy-field.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { TextField } from "../ui/fields.tsx";
import { GuardedForm } from "../ui/guarded-form.tsx";
import { SettingsSection } from "../ui/settings-section.tsx";
import { setWebhook, webhookQuery } from "./api.ts";

const MAX_URL_LENGTH = 2000;

export function WebhookSection({ workspaceId }: { workspaceId: string }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const { data, error } = useQuery(webhookQuery(user.id, workspaceId));
  const webhook = data?.webhook;
  const origins = data?.allowed_origins.join(", ");
  const off = origins === "" && !webhook;
  return (
    <SettingsSection
      title={t("webhook.title")}
      description={t(off ? "webhook.off" : "webhook.hint")}
    >
      {!data && <ErrorText error={error} />}
      {data && !off && (
        <GuardedForm
          current={{ url: webhook?.url ?? "" }}
          read={(form) => ({ url: String(form.get("url")).trim() })}
          save={(wanted, base) => setWebhook(user.id, workspaceId, wanted.url, base.url)}
        >
          {({ url }) => (
            <>
              <TextField
                label={t("webhook.url")}
                hint={origins ? t("webhook.urlHint", { origins }) : t("webhook.off")}
                name="url"
                type="url"
                defaultValue={url}
                maxLength={MAX_URL_LENGTH}
                autoComplete="off"
              />
              {webhook && (
                <CopyField
                  label={t("webhook.secret")}
                  hint={t("webhook.secretHint")}
                  value={webhook.secret}
                />
              )}
              {webhook?.last_failure && (
                <Banner tone="warning" title={t("webhook.failed")}>
                  <span lang="en">{webhook.last_failure}</span>
                </Banner>
              )}
            </>
          )}
        </GuardedForm>
      )}
    </SettingsSection>
  );
}
