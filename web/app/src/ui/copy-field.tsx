import { useMutation } from "@tanstack/react-query";
import { Check, Copy } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./button.tsx";
import { copyText } from "./clipboard.ts";
import { ErrorText } from "./error-text.tsx";
import { TextField } from "./fields.tsx";

interface Props {
  label: string;
  hint: string;
  value: string;
  autoFocus?: boolean;
}

export function CopyField(field: Props): ReactNode {
  return (
    <div className="field-row">
      <TextField {...field} readOnly onFocus={(event) => event.target.select()} />
      <CopyButton value={field.value} />
    </div>
  );
}

export function CopyButton({ value, label }: { value: string; label?: string }): ReactNode {
  const { t } = useTranslation();
  const { mutate, isSuccess, error } = useMutation({
    mutationFn: () => copyText(Promise.resolve(value)),
  });
  return (
    <>
      <Button icon={isSuccess ? Check : Copy} aria-live="polite" onClick={() => mutate()}>
        {isSuccess ? t("common.copied") : (label ?? t("common.copy"))}
      </Button>
      <ErrorText error={error} />
    </>
  );
}
