import { useQuery } from "@tanstack/react-query";
import { ChevronLeft } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { hasCode } from "../api/client.ts";
import { configQuery } from "../api/session.ts";
import type { WorkspaceChange } from "../api/types.ts";
import {
  changeWorkspace,
  MAX_KEEP_DAYS,
  MAX_NAME_LENGTH,
  workspaceQuery,
} from "../api/workspaces.ts";
import { readTemplate, TemplateField } from "../minutes/template-field.tsx";
import { useSession } from "../session/context.tsx";
import { LoadFailure, Loading, NotFound } from "../shell/page-states.tsx";
import { useTitle } from "../shell/title.ts";
import { SelectField, TextField } from "../ui/fields.tsx";
import { SettingsForm, SettingsSection } from "./settings-section.tsx";

const SUGGESTED_DAYS = 30;
const RETRY_MS = 5000;

export function WorkspacePage({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const hasModel = useQuery(configQuery).data?.minutes_model;
  const {
    data: workspace,
    error,
    refetch,
  } = useQuery({
    ...workspaceQuery(user.id, id),
    refetchInterval: ({ state }) => hasCode(state.error, "unreachable") && RETRY_MS,
  });
  useTitle("page", t("workspace.title"));

  if (hasCode(error, "not_found") || hasCode(error, "invalid_request")) return <NotFound />;
  if (!workspace) return error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />;

  const change = (body: WorkspaceChange): Promise<void> => changeWorkspace(user.id, id, body);
  return (
    <div className="list-page">
      <div className="meeting-header">
        <Link href="/" className="button quiet icon-only" aria-label={t("common.allMeetings")}>
          <ChevronLeft aria-hidden />
        </Link>
        <div>
          <h1>{t("workspace.title")}</h1>
        </div>
      </div>
      <SettingsSection title={t("workspace.general")} description={t("workspace.generalHint")}>
        <SettingsForm action={(form) => change({ name: String(form.get("name")).trim() })}>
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
      <SettingsSection title={t("workspace.audio")} description={t("workspace.audioHint")}>
        <SettingsForm action={(form) => change({ keep_audio_days: Number(form.get("days")) })}>
          <KeepFields initialDays={workspace.keep_audio_days} />
        </SettingsForm>
      </SettingsSection>
      <SettingsSection
        title={t("minutes.title")}
        description={t(hasModel ? "workspace.templateHint" : "workspace.noModel")}
      >
        {hasModel && (
          <SettingsForm action={(form) => change({ template: readTemplate(form) })}>
            <TemplateField initial={workspace.template} />
          </SettingsForm>
        )}
      </SettingsSection>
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
