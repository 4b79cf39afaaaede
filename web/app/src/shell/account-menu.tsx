import type { Recorder } from "@ieum/recorder";
import { Building2, LogOut, type LucideIcon, UserRound, UsersRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { logOut } from "../session/api.ts";
import { useSession } from "../session/context.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { useChosenWorkspace } from "../workspace/chosen-workspace.ts";
import { SettingsMenu } from "./settings-menu.tsx";

const LAST_UPLOAD_MS = 3000;

export function AccountMenu(): ReactNode {
  const { t } = useTranslation();
  const { user, recorder } = useSession();
  const workspace = useChosenWorkspace();
  const [warning, setWarning] = useState<string | null>(null);

  async function leave(): Promise<void> {
    await recorder.pause();
    await untilSent(recorder);
    await logOut();
    navigate("/");
  }

  function askOrLeave(): void {
    const { phase, meetings, unsent, reducedProtection } = recorder.getState();
    const waiting = t(reducedProtection ? "session.logOutLoses" : "session.logOutWaiting");
    if (phase !== "idle") setWarning(`${t("session.logOutRecording")} ${waiting}`);
    else if (Object.keys(meetings).length + unsent.length > 0) setWarning(waiting);
    else leave().catch(() => setWarning(t("error.unreachable")));
  }

  const link = (label: string, icon: LucideIcon, path: string) => ({
    label,
    icon,
    run: () => navigate(path),
  });
  const actions = [
    ...(workspace
      ? [
          link(t("workspace.title"), Building2, `/workspaces/${workspace.id}`),
          link(t("workspaceTabs.members"), UsersRound, `/workspaces/${workspace.id}/members`),
        ]
      : []),
    link(t("account.title"), UserRound, "/account"),
    { label: t("session.logOut"), icon: LogOut, run: askOrLeave },
  ];
  return (
    <>
      <SettingsMenu email={user.email} actions={actions} />
      {warning && (
        <ConfirmDialog
          title={t("session.logOutTitle")}
          description={warning}
          confirm={t("session.logOut")}
          action={leave}
          onClose={() => setWarning(null)}
        />
      )}
    </>
  );
}

/** Waits briefly for the outbox to be sent, before logging out makes that impossible. */
function untilSent(recorder: Recorder): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(finish, LAST_UPLOAD_MS);
    const unsubscribe = recorder.subscribe(check);
    check();

    function check(): void {
      if (Object.keys(recorder.getState().meetings).length === 0) finish();
    }
    function finish(): void {
      clearTimeout(timer);
      unsubscribe();
      resolve();
    }
  });
}
