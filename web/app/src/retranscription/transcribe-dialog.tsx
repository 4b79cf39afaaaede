import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { MeetingView } from "../meeting/view.ts";
import { configQuery } from "../session/api.ts";
import { useSession } from "../session/context.tsx";
import { LanguageField } from "../start/language-field.tsx";
import { modelName } from "../text/model-name.ts";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { SelectField } from "../ui/fields.tsx";
import { transcribeAgain } from "./api.ts";

export function TranscribeDialog({
  view,
  onClose,
}: {
  view: MeetingView;
  onClose(): void;
}): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const models = useQuery(configQuery).data?.models ?? [];
  const transcribe = (form: FormData): Promise<void> =>
    transcribeAgain(user.id, view.id, {
      language: String(form.get("language")),
      model: form.get("model")?.toString(),
    });
  return (
    <ConfirmDialog
      title={t("retranscription.title")}
      description={t("retranscription.body")}
      confirm={t("retranscription.open")}
      action={transcribe}
      onClose={onClose}
    >
      <LanguageField name="language" defaultValue={view.server?.language ?? "auto"} />
      {models.length > 1 && (
        <SelectField label={t("retranscription.model")} name="model">
          {models.map((model, index) => {
            const name = model === "auto" ? t("retranscription.autoModel") : modelName(model);
            return (
              <option key={model} value={model}>
                {index === 0 ? t("retranscription.defaultModel", { name }) : name}
              </option>
            );
          })}
        </SelectField>
      )}
    </ConfirmDialog>
  );
}
