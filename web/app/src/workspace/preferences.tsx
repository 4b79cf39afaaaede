import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { configQuery } from "../api/session.ts";
import type { WorkspaceChange, WorkspaceSettings } from "../api/types.ts";
import { changeWorkspace, MAX_KEEP_DAYS, MAX_NAME_LENGTH } from "../api/workspaces.ts";
import { LanguageField } from "../meeting/language-field.tsx";
import { readTemplate, TemplateField } from "../minutes/template-field.tsx";
import { useSession } from "../session/context.tsx";
import { Banner } from "../ui/banner.tsx";
import { SelectField, TextField } from "../ui/fields.tsx";
import { TextBox } from "../ui/text-box.tsx";
import { SettingsForm, SettingsSection } from "./settings-section.tsx";
import { readVocabulary } from "./vocabulary.ts";
import { WebhookSection } from "./webhook.tsx";

const SUGGESTED_DAYS = 30;

export function Preferences({ workspace }: { workspace: WorkspaceSettings }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const hasModel = useQuery(configQuery).data?.minutes_model;
  const readOnly = workspace.role !== "owner";
  const saving = (read: (form: FormData) => WorkspaceChange) => ({
    readOnly,
    action: async (form: FormData) => changeWorkspace(user.id, workspace.id, read(form)),
  });
  return (
    <>
      {readOnly && <Banner tone="info">{t("preferences.readOnly")}</Banner>}
      <SettingsSection title={t("workspace.general")} description={t("workspace.generalHint")}>
        <SettingsForm {...saving((form) => ({ name: String(form.get("name")).trim() }))}>
          <TextField
            label={t("workspace.name")}
            name="name"
            required
            defaultValue={workspace.name}
            maxLength={MAX_NAME_LENGTH}
            autoComplete="off"
          />
        </SettingsForm>
      </SettingsSection>
      <SettingsSection title={t("preferences.speech")} description={t("preferences.speechHint")}>
        <SettingsForm
          {...saving((form) => ({
            language: String(form.get("language")),
            vocabulary: readVocabulary(String(form.get("vocabulary"))),
          }))}
        >
          <LanguageField name="language" defaultValue={workspace.language ?? "auto"} />
          <VocabularyField initial={workspace.vocabulary} />
        </SettingsForm>
      </SettingsSection>
      <SettingsSection title={t("workspace.audio")} description={t("workspace.audioHint")}>
        <SettingsForm {...saving((form) => ({ keep_audio_days: Number(form.get("days")) }))}>
          <KeepFields initialDays={workspace.keep_audio_days} />
        </SettingsForm>
      </SettingsSection>
      <SettingsSection
        title={t("minutes.title")}
        description={t(hasModel ? "workspace.templateHint" : "workspace.noModel")}
      >
        {hasModel && (
          <SettingsForm {...saving((form) => ({ template: readTemplate(form) }))}>
            <TemplateField initial={workspace.template} />
          </SettingsForm>
        )}
      </SettingsSection>
      {!readOnly && <WebhookSection workspaceId={workspace.id} />}
    </>
  );
}

function VocabularyField({ initial }: { initial: string[] }): ReactNode {
  const { t } = useTranslation();
  const id = useId();
  const [text, setText] = useState(initial.join("\n"));
  return (
    <div className="field">
      <label htmlFor={id}>{t("preferences.vocabulary")}</label>
      <TextBox
        id={id}
        name="vocabulary"
        className="tall"
        aria-describedby={`${id}-hint`}
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <p id={`${id}-hint`} className="hint">
        {t("preferences.vocabularyHint")}
      </p>
    </div>
  );
}

/** With no field for the days, the form says 0. */
function KeepFields({ initialDays }: { initialDays: number }): ReactNode {
  const { t } = useTranslation();
  const [keep, setKeep] = useState(initialDays > 0);
  return (
    <>
      <SelectField
        label={t("workspace.afterMinutes")}
        value={keep ? "keep" : "delete"}
        onChange={(event) => setKeep(event.target.value === "keep")}
      >
        <option value="delete">{t("workspace.delete")}</option>
        <option value="keep">{t("workspace.keep")}</option>
      </SelectField>
      {keep && (
        <TextField
          label={t("workspace.days")}
          name="days"
          type="number"
          required
          min={1}
          max={MAX_KEEP_DAYS}
          defaultValue={initialDays || SUGGESTED_DAYS}
        />
      )}
    </>
  );
}
