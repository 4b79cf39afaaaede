import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useTitle } from "../shell/title.ts";
import { Button } from "../ui/button.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { TextField } from "../ui/fields.tsx";
import { useAction } from "../ui/use-action.ts";
import type { Credentials } from "./api.ts";

interface Props {
  title: string;
  description: string;
  submit: string;
  email?: string;
  newAccount?: boolean;
  action(credentials: Credentials, form: FormData): Promise<void>;
  children?: ReactNode;
  /** More to fill in, after the password. */
  fields?: ReactNode;
  /** Other ways in. */
  footer?: ReactNode;
}

export function CredentialsForm(props: Props): ReactNode {
  const { title, description, submit, email, newAccount, action, children, fields, footer } = props;
  const { t } = useTranslation();
  const { mutate, isPending, error } = useAction({
    mutationFn: (form: FormData) =>
      action({ email: String(form.get("email")), password: String(form.get("password")) }, form),
    gcTime: 0,
  });
  useTitle("page", title);
  return (
    <form
      className="credentials"
      onSubmit={(event) => {
        event.preventDefault();
        mutate(new FormData(event.currentTarget));
      }}
    >
      <div>
        <h1>{title}</h1>
        <p className="muted">{description}</p>
      </div>
      {children}
      <TextField
        label={t("session.email")}
        name="email"
        type="email"
        autoComplete="username"
        defaultValue={email}
        required
      />
      <TextField
        label={t("session.password")}
        name="password"
        type="password"
        autoComplete={newAccount ? "new-password" : "current-password"}
        hint={newAccount ? t("session.passwordHint") : undefined}
        minLength={newAccount ? 8 : undefined}
        maxLength={1024}
        required
      />
      {fields}
      <ErrorText error={error} />
      <Button type="submit" tone="primary" className="large" busy={isPending}>
        {submit}
      </Button>
      {footer}
    </form>
  );
}
