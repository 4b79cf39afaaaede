import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { SelectField, TextField } from "../ui/fields.tsx";
import { fateText, MAX_KEEP_DAYS } from "./keep-days.ts";

const SUGGESTED_DAYS = 30;

interface Props {
  label: string;
  /** The default, which the fields show until they are changed. Undefined if it is not known. */
  defaultDays: number | undefined;
  /** Follows the sentence that says what will happen. */
  hint?: string;
}

/** Says what will happen to the audio, and lets that be changed. To delete it, the form has no `days`. */
export function KeepFields({ label, defaultDays, hint }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const hintId = useId();
  const [chosen, setChosen] = useState<{ choice: string; days: string }>();
  const { choice, days } = chosen ?? {
    choice: choiceFor(defaultDays),
    days: String(defaultDays || SUGGESTED_DAYS),
  };
  const outcome = { delete: 0, keep: Number(days) }[choice];
  const isTyping = choice === "keep" && !(Number(days) >= 1);
  return (
    <div className="field">
      <div className="keep-fields">
        <SelectField
          label={label}
          name="audio"
          aria-describedby={hintId}
          value={choice}
          onChange={(event) => setChosen({ choice: event.target.value, days })}
        >
          {defaultDays === undefined && (
            <option value="workspace">{t("retention.choices.workspace")}</option>
          )}
          <option value="delete">{t("retention.choices.delete")}</option>
          <option value="keep">{t("retention.choices.keep")}</option>
        </SelectField>
        {choice === "keep" && (
          <TextField
            label={t("retention.days")}
            name="days"
            type="number"
            required
            min={1}
            max={MAX_KEEP_DAYS}
            value={days}
            onChange={(event) => setChosen({ choice, days: event.target.value })}
          />
        )}
      </div>
      <p id={hintId} className="hint">
        {!isTyping && fateText(outcome, i18n)} {hint}
      </p>
    </div>
  );
}

function choiceFor(days: number | undefined): string {
  if (days === undefined) return "workspace";
  return days > 0 ? "keep" : "delete";
}
