import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { wholeDays } from "../text/format.ts";
import { CheckField, SelectField, TextField } from "../ui/fields.tsx";

const DAYS = [1, 7, 30, 90];
const DAY_MS = 24 * 60 * 60 * 1000;

/** The choices for a new link. */
export function LinkTerms(): ReactNode {
  const { t, i18n } = useTranslation();
  return (
    <>
      <CheckField label={t("links.withTranscript")} name="transcript" />
      <div className="link-terms">
        <SelectField label={t("links.expiry")} name="days">
          <option value="">{t("links.never")}</option>
          {DAYS.map((days) => (
            <option key={days} value={days}>
              {t("links.after", { days: wholeDays(days * DAY_MS, i18n.language) })}
            </option>
          ))}
        </SelectField>
        {/* It shows, since it is to be passed on, and so that no browser fills in the login's. */}
        <TextField
          label={t("links.password")}
          placeholder={t("links.passwordLength")}
          name="password"
          minLength={8}
          maxLength={1024}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
        />
      </div>
    </>
  );
}
