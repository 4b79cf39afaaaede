import { useQuery } from "@tanstack/react-query";
import { Ellipsis, LogOut, ShieldCheck, UserRound, UserRoundX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Member, WorkspaceSettings } from "../api/types.ts";
import { invitations } from "../invitations/api.ts";
import { KeyManager } from "../keys/key-manager.tsx";
import { useSession } from "../session/context.tsx";
import { Loading } from "../shell/page-states.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Entries, Entry } from "../ui/entries.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { Menu, type MenuAction } from "../ui/menu.tsx";
import { SettingsSection } from "../ui/settings-section.tsx";
import { membersQuery, setRole } from "./api.ts";
import { FormerMembers } from "./former-members.tsx";
import { RemovalDialog } from "./removal-dialog.tsx";

const REFRESH_MS = 10_000;

const CHANGES = {
  promote: { role: "owner", icon: ShieldCheck },
  demote: { role: "member", icon: UserRound },
  remove: { role: null, icon: UserRoundX },
  leave: { role: null, icon: LogOut },
} as const;

interface Change {
  kind: keyof typeof CHANGES;
  member: Member;
}

export function Members({ workspace }: { workspace: WorkspaceSettings }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const { data, error, isPending } = useQuery({
    ...membersQuery(user.id, workspace.id),
    refetchInterval: REFRESH_MS,
  });
  const [asked, setAsked] = useState<Change | null>(null);
  const owner = workspace.role === "owner";

  function actionsFor(member: Member): MenuAction[] {
    const kinds: Change["kind"][] = owner ? [member.role === "owner" ? "demote" : "promote"] : [];
    if (member.id === user.id) kinds.push("leave");
    else if (owner) kinds.push("remove");
    return kinds.map((kind) => ({
      label: t(`members.${kind}.action`),
      icon: CHANGES[kind].icon,
      danger: CHANGES[kind].role === null,
      run: () => setAsked({ kind, member }),
    }));
  }

  const newRole = asked && CHANGES[asked.kind].role;
  const close = (): void => setAsked(null);

  return (
    <>
      {owner && (
        <SettingsSection stacked title={t("members.invite")} description={t("members.inviteHint")}>
          <KeyManager keys={invitations(user.id, workspace.id)} />
        </SettingsSection>
      )}
      <SettingsSection stacked title={t("members.people")} description={t("members.hint")}>
        {isPending && <Loading />}
        <ErrorText error={error} />
        {data && (
          <Entries>
            {data.members.map((member) => {
              const { id, name, email, role } = member;
              const actions = actionsFor(member);
              const facts = [
                Boolean(name) && email,
                t(`members.roles.${role}`),
                id === user.id && t("members.you"),
              ];
              return (
                <Entry key={id} name={name ?? email} facts={facts}>
                  {actions.length > 0 && (
                    <Menu label={t("members.menu", { email })} icon={Ellipsis} actions={actions} />
                  )}
                </Entry>
              );
            })}
          </Entries>
        )}
      </SettingsSection>
      {owner && <FormerMembers workspaceId={workspace.id} />}
      {asked && !newRole && (
        <RemovalDialog workspaceId={workspace.id} member={asked.member} onClose={close} />
      )}
      {asked && newRole && (
        <ConfirmDialog
          title={t(`members.${asked.kind}.title`, { email: asked.member.email })}
          description={t(`members.${asked.kind}.body`)}
          confirm={t(`members.${asked.kind}.action`)}
          action={() => setRole(user.id, workspace.id, asked.member.id, newRole)}
          onClose={close}
        />
      )}
    </>
  );
}
