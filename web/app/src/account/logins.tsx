import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { useSession } from "../session/context.tsx";
import { deviceName } from "../session/session.ts";
import { Loading } from "../shell/page-states.tsx";
import { dateAndTime } from "../text/format.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Entries, Entry } from "../ui/entries.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { SettingsSection } from "../ui/settings-section.tsx";
import { endLogin, loginsQuery } from "./api.ts";

export function Logins(): ReactNode {
  const { t, i18n } = useTranslation();
  const { user } = useSession();
  const { data, error, isPending } = useQuery(loginsQuery(user.id));
  const [ending, setEnding] = useState<{ id: string; name: string } | null>(null);
  return (
    <SettingsSection stacked title={t("logins.title")} description={t("logins.hint")}>
      {isPending && <Loading />}
      <ErrorText error={error} />
      {data && (
        <Entries>
          {data.logins.map(({ id, browser, created_at: createdAt, used_at: usedAt, current }) => {
            const name = deviceName(browser, t("logins.unknown"), { withVersion: true });
            const used = t("logins.used", { date: dateAndTime(usedAt, i18n.language) });
            const began = t("logins.began", { date: dateAndTime(createdAt, i18n.language) });
            return (
              <Entry key={id} name={name} facts={[current ? t("logins.current") : used, began]}>
                {!current && (
                  <Button
                    tone="quiet"
                    aria-label={`${t("session.logOut")}: ${name}`}
                    onClick={() => setEnding({ id, name })}
                  >
                    {t("session.logOut")}
                  </Button>
                )}
              </Entry>
            );
          })}
        </Entries>
      )}
      {ending && (
        <ConfirmDialog
          title={t("logins.endTitle", { name: ending.name })}
          description={t("logins.endBody")}
          confirm={t("session.logOut")}
          tone="danger"
          action={() => endLogin(user.id, ending.id)}
          onClose={() => setEnding(null)}
        />
      )}
    </SettingsSection>
  );
}
