import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import type { WorkspaceSettings } from "../api/types.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { SettingsSection } from "../ui/settings-section.tsx";
import { deleteWorkspace } from "./api.ts";
import { workspaceName } from "./name.ts";

export function DeleteSection({ workspace }: { workspace: WorkspaceSettings }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const [asking, setAsking] = useState(false);

  async function remove(): Promise<void> {
    await deleteWorkspace(user.id, workspace.id);
    navigate("/", { replace: true });
  }

  return (
    <SettingsSection title={t("deleteWorkspace.title")} description={t("deleteWorkspace.hint")}>
      <Button className="delete-workspace" onClick={() => setAsking(true)}>
        {t("deleteWorkspace.open")}
      </Button>
      {asking && (
        <ConfirmDialog
          title={t("deleteWorkspace.question", { name: workspaceName(workspace.name, t) })}
          description={t("deleteWorkspace.body")}
          confirm={t("meeting.delete")}
          tone="danger"
          action={remove}
          onClose={() => setAsking(false)}
        />
      )}
    </SettingsSection>
  );
}
