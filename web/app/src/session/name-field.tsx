import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { MAX_PERSON_NAME_LENGTH } from "../api/limits.ts";
import { TextField } from "../ui/fields.tsx";

/** For a new account. */
export function NameField(): ReactNode {
  const { t } = useTranslation();
  return (
    <TextField
      label={t("account.name")}
      name="name"
      autoComplete="name"
      maxLength={MAX_PERSON_NAME_LENGTH}
    />
  );
}
