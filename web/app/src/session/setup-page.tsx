import { SquareTerminal } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useTranslation } from "react-i18next";
import { useLocationProperty } from "wouter/use-browser-location";
import { MAX_NAME_LENGTH } from "../api/limits.ts";
import type { Me } from "../api/types.ts";
import { KeepFields } from "../retention/keep-fields.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { TextField } from "../ui/fields.tsx";
import { changeWorkspace } from "../workspace/api.ts";
import { type Credentials, createFirstAccount, finishSetup } from "./api.ts";
import { CredentialsForm } from "./credentials-form.tsx";
import { NameField } from "./name-field.tsx";

export function SetupPage(): ReactNode {
  const { t } = useTranslation();
  // The token travels in the fragment, which reaches no log.
  const token = useLocationProperty(() => location.hash.slice(1));
  // If saving the choice fails, the next press must not make the account again.
  const created = useRef<Me>(null);

  async function setUp(credentials: Credentials, form: FormData): Promise<void> {
    const names = { name: String(form.get("name")), workspace_name: String(form.get("workspace")) };
    created.current ??= await createFirstAccount({ ...credentials, ...names, token });
    const user = created.current;
    const choice = { keep_audio_days: Number(form.get("days")) };
    for (const { id } of user.workspaces) await changeWorkspace(user.id, id, choice);
    await finishSetup({
      ...user,
      workspaces: user.workspaces.map((one) => ({ ...one, ...choice })),
    });
  }

  if (!token) {
    const [title, body] = [t("session.setupLinkTitle"), t("session.setupLinkBody")];
    return <EmptyState heading="h1" icon={SquareTerminal} title={title} body={body} />;
  }
  return (
    <CredentialsForm
      title={t("session.setupTitle")}
      description={t("session.setupBody")}
      submit={t("session.createAccount")}
      action={setUp}
      fields={
        <>
          <TextField
            label={t("workspace.name")}
            hint={t("workspace.nameHint")}
            name="workspace"
            autoComplete="organization"
            maxLength={MAX_NAME_LENGTH}
          />
          <KeepFields
            label={t("retention.setup")}
            defaultDays={0}
            hint={t("retention.setupHint")}
          />
        </>
      }
      newAccount
    >
      <NameField />
    </CredentialsForm>
  );
}
