import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { MeetingView } from "../meeting/view.ts";
import { configQuery } from "../session/api.ts";
import { useSession } from "../session/context.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { SelectField } from "../ui/fields.tsx";
import { workspaceQuery } from "../workspace/api.ts";
import { regenerateMinutes } from "./api.ts";
import { readTemplate, TemplateField } from "./template-field.tsx";

const LANGUAGES = ["ko", "en"] as const;

export function RegenerateDialog({
  view,
  onClose,
}: {
  view: MeetingView;
  onClose(): void;
}): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const hasModel = useQuery(configQuery).data?.minutes_model === true;
  const { data: workspace } = useQuery({
    ...workspaceQuery(user.id, view.server?.workspace_id ?? ""),
    enabled: hasModel,
  });
  return (
    <ConfirmDialog
      title={t("regenerate.title")}
      description={t("regenerate.body")}
      confirm={t("regenerate.button")}
      action={(form) =>
        regenerateMinutes(user.id, view.id, {
          template: readTemplate(form),
          language: LANGUAGES.find((one) => one === form.get("language")),
        })
      }
      onClose={onClose}
    >
      {hasModel && workspace && <TemplateField initial={workspace.template} />}
      {hasModel && (
        <SelectField label={t("regenerate.language")} name="language">
          <option value="">{t("regenerate.sameLanguage")}</option>
          {LANGUAGES.map((language) => (
            <option key={language} value={language}>
              {t(`start.languages.${language}`)}
            </option>
          ))}
        </SelectField>
      )}
    </ConfirmDialog>
  );
}
