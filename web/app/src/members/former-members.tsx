import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { FormerMember } from "../api/types.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Entries, Entry } from "../ui/entries.tsx";
import { SettingsSection } from "../ui/settings-section.tsx";
import { deleteLeftMeetings, formerMembersQuery } from "./api.ts";

/** For owners. It shows only while somebody has left private meetings behind. */
export function FormerMembers({ workspaceId }: { workspaceId: string }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const people = useQuery(formerMembersQuery(user.id, workspaceId)).data?.former_members ?? [];
  const [asked, setAsked] = useState<FormerMember>();
  return (
    <>
      {people.length > 0 && (
        <SettingsSection stacked title={t("leftBehind.title")} description={t("leftBehind.hint")}>
          <Entries>
            {people.map((person) => {
              const { id, name, email, private_meetings: number } = person;
              const facts = [Boolean(name) && email, t("leftBehind.count", { number })];
              return (
                <Entry key={id} name={name ?? email} facts={facts}>
                  <Button
                    aria-label={t("leftBehind.deleteFor", { email })}
                    onClick={() => setAsked(person)}
                  >
                    {t("meeting.delete")}
                  </Button>
                </Entry>
              );
            })}
          </Entries>
        </SettingsSection>
      )}
      {asked && (
        <ConfirmDialog
          title={t("leftBehind.deleteTitle", { email: asked.email })}
          description={t("leftBehind.deleteBody", { number: asked.private_meetings })}
          confirm={t("meeting.delete")}
          tone="danger"
          action={() => deleteLeftMeetings(user.id, workspaceId, asked.id)}
          onClose={() => setAsked(undefined)}
        />
      )}
    </>
  );
}
