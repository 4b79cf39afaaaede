import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useTitle } from "../shell/title.ts";
import { Button } from "../ui/button.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { TextField } from "../ui/fields.tsx";
import { useAction } from "../ui/use-action.ts";

/** Stands before a shared meeting whose link has a password. */
export function PasswordForm({ action }: { action(password: string): Promise<void> }): ReactNode {
  const { t } = useTranslation();
  const { mutate, isPending, error } = useAction({ mutationFn: action, gcTime: 0 });
  useTitle("page", t("links.lockedTitle"));
  return (
    <form
      className="credentials"
      onSubmit={(event) => {
        event.preventDefault();
        mutate(String(new FormData(event.currentTarget).get("password")));
      }}
    >
      <div>
        <h1>{t("links.lockedTitle")}</h1>
        <p className="muted">{t("links.lockedBody")}</p>
      </div>
      <TextField
        label={t("session.password")}
        name="password"
        type="password"
        autoComplete="off"
        maxLength={1024}
        required
      />
      <ErrorText error={error} />
      <Button type="submit" tone="primary" className="large" busy={isPending}>
        {t("links.unlock")}
      </Button>
    </form>
  );
}
