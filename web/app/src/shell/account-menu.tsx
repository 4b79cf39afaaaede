import type { Recorder } from "@ieum/recorder";
import { useQuery } from "@tanstack/react-query";
import { Building2, LogOut } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { logOut, userQuery } from "../api/session.ts";
import { useSession } from "../session/context.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { SettingsMenu } from "./settings-menu.tsx";

const LAST_UPLOAD_MS = 3000;

export function AccountMenu(): ReactNode {
  const { t } = useTranslation();
  const { user, recorder } = useSession();
  // The session's copy of the user does not follow a workspace's renaming.
  const { workspaces } = useQuery({ ...userQuery, enabled: false }).data ?? user;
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

  const actions = [
    ...workspaces.map(({ id, name }) => ({
      label: workspaces.length > 1 ? t("workspace.named", { name }) : t("workspace.title"),
      icon: Building2,
      run: () => navigate(`/workspaces/${id}`),
    })),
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

/** Gives the last words a moment to go up while the login still works. */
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
