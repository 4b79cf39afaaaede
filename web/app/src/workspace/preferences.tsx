import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { MAX_NAME_LENGTH } from "../api/limits.ts";
import type { WorkspaceFields, WorkspaceSettings } from "../api/types.ts";
import { readTemplate, TemplateField } from "../minutes/template-field.tsx";
import { KeepFields } from "../retention/keep-fields.tsx";
import { configQuery } from "../session/api.ts";
import { useSession } from "../session/context.tsx";
import { LanguageField } from "../start/language-field.tsx";
import { wholeDays } from "../text/format.ts";
import { Banner } from "../ui/banner.tsx";
import { CheckField, TextField } from "../ui/fields.tsx";
import { GuardedForm } from "../ui/guarded-form.tsx";
import { SettingsSection } from "../ui/settings-section.tsx";
import { TextBox } from "../ui/text-box.tsx";
import { WebhookSection } from "../webhook/webhook.tsx";
import { changeWorkspace } from "./api.ts";
import { DeleteSection } from "./delete-section.tsx";
import { readVocabulary } from "./vocabulary.ts";

export function Preferences({ workspace }: { workspace: WorkspaceSettings }): ReactNode {
  const { t, i18n } = useTranslation();
  const { user } = useSession();
  const config = useQuery(configQuery).data;
  const hasModel = config?.minutes_model;
  const readOnly = workspace.role !== "owner";
  const shared = {
    readOnly,
    save: (wanted: WorkspaceFields, base: WorkspaceFields) =>
      changeWorkspace(user.id, workspace.id, { ...wanted, base }),
  };
  return (
    <>
      {readOnly && <Banner tone="info">{t("preferences.readOnly")}</Banner>}
      <SettingsSection title={t("workspace.general")} description={t("workspace.generalHint")}>
        <GuardedForm
          {...shared}
          current={{ name: workspace.name }}
          read={(form) => ({ name: String(form.get("name")).trim() })}
        >
          {({ name }) => (
            <TextField
              label={t("workspace.name")}
              name="name"
              required
              defaultValue={name}
              maxLength={MAX_NAME_LENGTH}
              autoComplete="off"
            />
          )}
        </GuardedForm>
      </SettingsSection>
      <SettingsSection title={t("editing.title")} description={t("editing.hint")}>
        <GuardedForm
          {...shared}
          current={{ members_edit: workspace.members_edit }}
          read={(form) => ({ members_edit: form.has("edit") })}
        >
          {({ members_edit }) => (
            <CheckField
              label={t("editing.members")}
              hint={t("editing.membersHint")}
              name="edit"
              defaultChecked={members_edit}
            />
          )}
        </GuardedForm>
      </SettingsSection>
      <SettingsSection title={t("preferences.speech")} description={t("preferences.speechHint")}>
        <GuardedForm
          {...shared}
          current={{ language: workspace.language ?? "auto", vocabulary: workspace.vocabulary }}
          read={(form) => ({
            language: String(form.get("language")),
            vocabulary: readVocabulary(String(form.get("vocabulary"))),
          })}
        >
          {({ language, vocabulary }) => (
            <>
              <LanguageField name="language" defaultValue={language} />
              <VocabularyField initial={vocabulary} />
            </>
          )}
        </GuardedForm>
      </SettingsSection>
      <SettingsSection
        title={t("speakerSettings.title")}
        description={
          config?.speakers
            ? t("speakerSettings.hint", {
                days: wholeDays(config.durations.paused_retention_ms, i18n.language),
              })
            : t("speakerSettings.serverOff")
        }
      >
        {config?.speakers && (
          <GuardedForm
            {...shared}
            current={{
              label_speakers: workspace.label_speakers,
              remember_voices: workspace.remember_voices,
            }}
            read={(form) => ({
              label_speakers: form.has("label"),
              remember_voices: form.has("remember"),
            })}
          >
            {(initial) => (
              <>
                <CheckField
                  label={t("speakerSettings.label")}
                  hint={t("speakerSettings.labelHint")}
                  name="label"
                  defaultChecked={initial.label_speakers}
                />
                <CheckField
                  label={t("speakerSettings.remember")}
                  hint={t("speakerSettings.rememberHint")}
                  name="remember"
                  defaultChecked={initial.remember_voices}
                />
              </>
            )}
          </GuardedForm>
        )}
      </SettingsSection>
      <SettingsSection title={t("workspace.audio")} description={t("workspace.audioHint")}>
        <GuardedForm
          {...shared}
          current={{
            keep_audio_days: workspace.keep_audio_days,
            lossless_audio: workspace.lossless_audio,
          }}
          read={(form) => ({
            keep_audio_days: Number(form.get("days")),
            lossless_audio: form.has("lossless"),
          })}
        >
          {(initial) => (
            <>
              <KeepFields
                label={t("workspace.whatHappens")}
                defaultDays={initial.keep_audio_days}
              />
              <CheckField
                label={t("workspace.lossless")}
                hint={t("workspace.losslessHint")}
                name="lossless"
                defaultChecked={initial.lossless_audio}
              />
            </>
          )}
        </GuardedForm>
      </SettingsSection>
      <SettingsSection
        title={t("minutes.title")}
        description={t(hasModel ? "workspace.templateHint" : "workspace.noModel")}
      >
        {hasModel && (
          <GuardedForm
            {...shared}
            current={{ template: workspace.template }}
            read={(form) => ({ template: readTemplate(form) ?? workspace.template })}
          >
            {({ template }) => <TemplateField initial={template} />}
          </GuardedForm>
        )}
      </SettingsSection>
      {!readOnly && <WebhookSection workspaceId={workspace.id} />}
      {!readOnly && <DeleteSection workspace={workspace} />}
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
