import { useQuery } from "@tanstack/react-query";
import { Unlink, UsersRound } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { navigate, useLocationProperty } from "wouter/use-browser-location";
import { hasCode } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { Me } from "../api/types.ts";
import { load, save } from "../offline/storage.ts";
import { type Credentials, logIn, showUser, userQuery } from "../session/api.ts";
import { CredentialsForm } from "../session/credentials-form.tsx";
import { NameField } from "../session/name-field.tsx";
import { LoadFailure, Loading } from "../shell/page-states.tsx";
import { useTitle } from "../shell/title.ts";
import { ProviderButton, useSignInError } from "../single-sign-on/provider-button.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { useAction } from "../ui/use-action.ts";
import { chooseWorkspace } from "../workspace/chosen-workspace.ts";
import { workspaceName } from "../workspace/name.ts";
import { acceptInvitation, invitationQuery, signUp } from "./api.ts";

export function JoinPage({ user }: { user: Me | null }): ReactNode {
  const { t } = useTranslation();
  // The token travels in the fragment, which reaches no log.
  const token = useLocationProperty(() => location.hash.slice(1));
  const { data, error, refetch } = useQuery(invitationQuery(token));
  if (hasCode(error, "bad_invitation")) {
    const [title, body] = [t("join.goneTitle"), t("error.bad_invitation")];
    return <EmptyState heading="h1" icon={Unlink} title={title} body={body} />;
  }
  if (!data) return error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />;
  const title = t("join.title", { name: workspaceName(data.workspace_name, t) });
  if (user) return <Accept title={title} token={token} user={user} />;
  return <Enter title={title} token={token} />;
}

/** Where the identity provider leads back to: on to the workspace, or back to the invitation. */
export function JoinedPage(): ReactNode {
  const failed = useSignInError() !== null;
  const [token] = useState(() => load("invitation") ?? "");
  useEffect(() => {
    save("invitation", undefined);
    if (failed) return navigate(`/join${location.search}#${token}`, { replace: true });
    queryClient.fetchQuery(userQuery).then(
      (user) => open(user?.workspaces.at(-1)?.id),
      () => open(undefined),
    );
  }, [failed, token]);
  return <Loading />;
}

interface Props {
  title: string;
  token: string;
}

function Accept({ title, token, user }: Props & { user: Me }): ReactNode {
  const { t } = useTranslation();
  const { mutate, isPending, error } = useAction({
    mutationFn: () => acceptInvitation(user.id, token),
    onSuccess: open,
  });
  useTitle("page", title);
  const body = t("join.as", { email: user.email });
  return (
    <EmptyState heading="h1" icon={UsersRound} title={title} body={body}>
      <Button tone="primary" className="large" busy={isPending} onClick={() => mutate()}>
        {t("join.accept")}
      </Button>
      <ErrorText error={error} />
    </EmptyState>
  );
}

function Enter({ title, token }: Props): ReactNode {
  const { t } = useTranslation();
  const [known, setKnown] = useState(false);

  async function createAccount(credentials: Credentials, form: FormData): Promise<void> {
    const user = await signUp({ ...credentials, token, name: String(form.get("name")) });
    open(user.workspaces[0]?.id);
    showUser(user);
  }

  return (
    <CredentialsForm
      title={title}
      description={t(known ? "join.logIn" : "join.create")}
      submit={t(known ? "session.logIn" : "session.createAccount")}
      action={known ? logIn : createAccount}
      newAccount={!known}
      footer={
        <>
          <ProviderButton
            next="/joined"
            invitation={token}
            onPress={() => save("invitation", token)}
          />
          <Button tone="quiet" onClick={() => setKnown(!known)}>
            {t(known ? "join.noAccount" : "join.haveAccount")}
          </Button>
        </>
      }
    >
      {!known && <NameField />}
    </CredentialsForm>
  );
}

function open(workspaceId: string | undefined): void {
  chooseWorkspace(workspaceId);
  navigate("/", { replace: true });
}
