import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { MAX_TEXT_LENGTH } from "../api/limits.ts";
import type { Template } from "../api/types.ts";
import { SelectField } from "../ui/fields.tsx";
import { TextBox } from "../ui/text-box.tsx";

const KINDS = ["general", "stand_up", "interview", "custom"] as const;

/** For a form, which `readTemplate` reads. */
export function TemplateField({ initial }: { initial: Template }): ReactNode {
  const { t } = useTranslation();
  const id = useId();
  const [kind, setKind] = useState(initial.kind);
  const [instructions, setInstructions] = useState(
    initial.kind === "custom" ? initial.instructions : "",
  );
  return (
    <>
      <SelectField
        label={t("template.label")}
        name="template"
        value={kind}
        onChange={(event) => setKind(event.target.value as typeof kind)}
      >
        {KINDS.map((one) => (
          <option key={one} value={one}>
            {t(`template.kinds.${one}`)}
          </option>
        ))}
      </SelectField>
      {kind === "custom" && (
        <div className="field">
          <label htmlFor={id}>{t("template.instructions")}</label>
          <TextBox
            id={id}
            name="instructions"
            className="tall"
            required
            placeholder={t("template.example")}
            maxLength={MAX_TEXT_LENGTH}
            value={instructions}
            onChange={(event) => setInstructions(event.target.value)}
          />
        </div>
      )}
    </>
  );
}

/** Undefined if the form has no template field. */
export function readTemplate(form: FormData): Template | undefined {
  const kind = KINDS.find((one) => one === form.get("template"));
  if (kind === "custom") return { kind, instructions: String(form.get("instructions")).trim() };
  return kind && { kind };
}
