import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { useUnsaved } from "../unsaved/held-page.ts";
import { Button } from "./button.tsx";
import { ErrorText } from "./error-text.tsx";
import { toast } from "./toast.tsx";
import { useAction } from "./use-action.ts";

interface SectionProps {
  title: string;
  description: string;
  /** The content has the whole width, as a list needs. */
  stacked?: boolean;
  children?: ReactNode;
}

export function SettingsSection({
  title,
  description,
  stacked,
  children,
}: SectionProps): ReactNode {
  const id = useId();
  return (
    <section className={`settings-section card ${stacked ? "stacked" : ""}`} aria-labelledby={id}>
      <div>
        <h2 id={id}>{title}</h2>
        <p className="hint">{description}</p>
      </div>
      {children}
    </section>
  );
}

interface FormProps {
  readOnly?: boolean;
  /** Leaving drops what is in it with no warning, as for passwords that a browser may fill in. */
  disposable?: boolean;
  action(form: FormData): Promise<unknown>;
  onEdit?(): void;
  /** Stands beside Save. */
  otherButton?: ReactNode;
  children: ReactNode;
}

/** Each section is saved by itself. */
export function SettingsForm(props: FormProps): ReactNode {
  const { readOnly, disposable, action, onEdit, otherButton, children } = props;
  const { t } = useTranslation();
  const [changed, setChanged] = useState(false);
  const { mutate, isPending, error } = useAction({
    mutationFn: action,
    gcTime: 0,
    onMutate: () => setChanged(false),
    onError: () => setChanged(true),
    onSuccess: () => toast(t("common.saved")),
  });
  useUnsaved((changed || isPending) && !readOnly && !disposable);
  if (readOnly) {
    return (
      <fieldset className="fields" disabled>
        {children}
      </fieldset>
    );
  }
  return (
    <form
      onChange={() => {
        setChanged(true);
        onEdit?.();
      }}
      onSubmit={(event) => {
        event.preventDefault();
        mutate(new FormData(event.currentTarget));
      }}
    >
      {children}
      <ErrorText error={error} />
      <div className="editor-actions">
        {otherButton}
        <Button type="submit" tone={changed ? "primary" : "plain"} busy={isPending || !changed}>
          {t("common.save")}
        </Button>
      </div>
    </form>
  );
}
