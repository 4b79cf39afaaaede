import { type ReactNode, useId } from "react";
import { useTranslation } from "react-i18next";
import { SelectField } from "../ui/fields.tsx";
import { workspaceName as readable } from "../workspace/name.ts";

interface Props {
  /** The name of the workspace that the meeting will be in. */
  workspaceName: string;
  isPrivate: boolean;
  onChange(isPrivate: boolean): void;
}

/** Says who will see a meeting that is about to be recorded or imported, and offers "Only me". */
export function AudienceField({ workspaceName, isPrivate, onChange }: Props): ReactNode {
  const { t } = useTranslation();
  const hintId = useId();
  return (
    <div className="field">
      <SelectField
        label={t("audience.label")}
        aria-describedby={hintId}
        value={isPrivate ? "private" : "members"}
        onChange={(event) => onChange(event.target.value === "private")}
      >
        <option value="members">
          {t("audience.members", { workspace: readable(workspaceName, t) })}
        </option>
        <option value="private">{t("sharing.onlyMe")}</option>
      </SelectField>
      <p id={hintId} className="hint">
        {t(isPrivate ? "audience.privateHint" : "audience.membersHint")}
      </p>
    </div>
  );
}
