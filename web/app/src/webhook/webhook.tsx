import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { WebhookFormat } from "../api/types.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { CopyField } from "../ui/copy-field.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { SelectField, TextField } from "../ui/fields.tsx";
import { GuardedForm } from "../ui/guarded-form.tsx";
import { SettingsSection } from "../ui/settings-section.tsx";
import { toast } from "../ui/toast.tsx";
import { useAction } from "../ui/use-action.ts";
import { setWebhook, testWebhook, webhookQuery } from "./api.ts";
import { DeliveryFailure } from "./delivery-failure.tsx";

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
          current={{ url: webhook?.url ?? "", format: webhook?.format ?? "standard" }}
          read={(form) => ({
            url: String(form.get("url")).trim(),
            format: form.get("format") as WebhookFormat,
          })}
          save={(wanted, base) => setWebhook(user.id, workspaceId, wanted, base.url)}
        >
          {({ url, format }) => (
            <>
              <FormatField initial={format} />
              <TextField
                label={t("webhook.url")}
                hint={origins ? t("webhook.urlHint", { origins }) : t("webhook.off")}
                name="url"
                type="url"
                defaultValue={url}
                maxLength={MAX_URL_LENGTH}
                autoComplete="off"
              />
              {webhook?.format === "standard" && (
                <CopyField
                  label={t("webhook.secret")}
                  hint={t("webhook.secretHint")}
                  value={webhook.secret}
                />
              )}
              <DeliveryFailure failure={webhook?.last_failure} />
              {webhook && <TestButton workspaceId={workspaceId} />}
            </>
          )}
        </GuardedForm>
      )}
    </SettingsSection>
  );
}

function FormatField({ initial }: { initial: WebhookFormat }): ReactNode {
  const { t } = useTranslation();
  const [format, setFormat] = useState(initial);
  return (
    <div className="field">
      <SelectField
        label={t("webhook.format")}
        name="format"
        value={format}
        onChange={(event) => setFormat(event.target.value as WebhookFormat)}
      >
        <option value="standard">{t("webhook.formats.standard")}</option>
        <option value="slack">{t("webhook.formats.slack")}</option>
      </SelectField>
      <p className="hint">{t(`webhook.formatHints.${format}`)}</p>
    </div>
  );
}

function TestButton({ workspaceId }: { workspaceId: string }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const { mutate, isPending, error } = useAction({
    mutationFn: () => testWebhook(user.id, workspaceId),
    onSuccess: (failure) => failure === null && toast(t("webhook.tested")),
  });
  return (
    <div>
      <Button busy={isPending} onClick={() => mutate()}>
        {t("webhook.test")}
      </Button>
      <ErrorText error={error} />
    </div>
  );
}
