import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { ApiError } from "../api/client.ts";
import { refusalText } from "../refusals/refusal-text.ts";
import { en } from "../text/strings.ts";

/** Says why a request failed. If its form has the field that was refused, it marks and names that. */
export function ErrorText({ error }: { error: Error | null }): ReactNode {
  const { t } = useTranslation();
  const id = useId();
  const ref = useRef<HTMLParagraphElement>(null);
  const [label, setLabel] = useState<string>();
  const { code = "other", field } = error instanceof ApiError ? error : {};

  useEffect(() => {
    const control = field && ref.current?.closest("form")?.elements.namedItem(field);
    if (!(control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement)) return;
    setLabel(control.labels?.[0]?.textContent);
    control.setAttribute("aria-invalid", "true");
    control.setAttribute("aria-errormessage", id);
    control.focus();
    return () => {
      setLabel(undefined);
      control.removeAttribute("aria-invalid");
      control.removeAttribute("aria-errormessage");
    };
  }, [field, id]);

  if (!error) return null;
  const known = code in en.error ? (code as keyof typeof en.error) : "other";
  return (
    <p ref={ref} id={id} className="error-text" role="alert">
      {code === "invalid_request" && field ? refusalText(field, label, t) : t(`error.${known}`)}
    </p>
  );
}
