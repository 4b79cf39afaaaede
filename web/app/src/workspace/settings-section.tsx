import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../ui/button.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { toast } from "../ui/toast.tsx";

interface SectionProps {
  title: string;
  description: string;
  children?: ReactNode;
}

export function SettingsSection({ title, description, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section className="settings-section card" aria-labelledby={id}>
      <div>
        <h2 id={id}>{title}</h2>
        <p className="hint">{description}</p>
      </div>
      {children}
    </section>
  );
}

interface FormProps {
  action(form: FormData): Promise<unknown>;
  children: ReactNode;
}

/** Each section is saved by itself. */
export function SettingsForm({ action, children }: FormProps): ReactNode {
  const { t } = useTranslation();
  const [changed, setChanged] = useState(false);
  const { mutate, isPending, error } = useMutation({
    mutationFn: action,
    onMutate: () => setChanged(false),
    onError: () => setChanged(true),
    onSuccess: () => toast(t("workspace.saved")),
  });
  return (
    <form
      onChange={() => setChanged(true)}
      onSubmit={(event) => {
        event.preventDefault();
        mutate(new FormData(event.currentTarget));
      }}
    >
      {children}
      <ErrorText error={error} />
      <Button type="submit" tone={changed ? "primary" : "plain"} busy={isPending || !changed}>
        {t("meeting.save")}
      </Button>
    </form>
  );
}
