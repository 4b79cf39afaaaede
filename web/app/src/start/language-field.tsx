import type { ComponentProps, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { SelectField } from "../ui/fields.tsx";

const LANGUAGES = ["auto", "ko", "en"] as const;

/** The language spoken in a meeting. */
export function LanguageField(select: ComponentProps<"select">): ReactNode {
  const { t } = useTranslation();
  // Through the API, a workspace can have any language.
  const given = String(select.value ?? select.defaultValue ?? "auto");
  return (
    <SelectField label={t("start.language")} {...select}>
      {LANGUAGES.map((code) => (
        <option key={code} value={code}>
          {t(`start.languages.${code}`)}
        </option>
      ))}
      {!LANGUAGES.some((code) => code === given) && <option>{given}</option>}
    </SelectField>
  );
}
