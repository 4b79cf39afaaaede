import { Building2, ChevronsUpDown, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { v7 as newId } from "uuid";
import { navigate } from "wouter/use-browser-location";
import { MAX_NAME_LENGTH } from "../api/limits.ts";
import type { WorkspaceSettings } from "../api/types.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { TextField } from "../ui/fields.tsx";
import { Menu, MenuChoice } from "../ui/menu.tsx";
import { createWorkspace } from "./api.ts";
import { chooseWorkspace, useKeepInTab, useWorkspaces } from "./chosen-workspace.ts";
import { workspaceName } from "./name.ts";

export function WorkspaceSwitcher({ chosen }: { chosen: WorkspaceSettings }): ReactNode {
  const { t } = useTranslation();
  const workspaces = useWorkspaces();
  const [creating, setCreating] = useState(false);
  useKeepInTab(chosen.id);
  return (
    <div className="switcher">
      <Menu
        label={t("switcher.label", { name: workspaceName(chosen.name, t) })}
        text={workspaceName(chosen.name, t)}
        icon={ChevronsUpDown}
        actions={[{ label: t("switcher.create"), icon: Plus, run: () => setCreating(true) }]}
      >
        <MenuChoice
          label={t("switcher.workspaces")}
          options={Object.fromEntries(
            workspaces.map(({ id, name }) => [id, workspaceName(name, t)]),
          )}
          value={chosen.id}
          onChange={(id) => id !== chosen.id && switchTo(id)}
        />
      </Menu>
      {creating && <CreateDialog onClose={() => setCreating(false)} />}
    </div>
  );
}

export function NoWorkspace(): ReactNode {
  const { t } = useTranslation();
  const [creating, setCreating] = useState(false);
  const [title, body] = [t("switcher.noneTitle"), t("switcher.noneBody")];
  return (
    <>
      <EmptyState heading="h1" icon={Building2} title={title} body={body}>
        <Button tone="primary" onClick={() => setCreating(true)}>
          {t("switcher.create")}
        </Button>
      </EmptyState>
      {creating && <CreateDialog onClose={() => setCreating(false)} />}
    </>
  );
}

/** A meeting or a page of settings is one workspace's, so it cannot stay open in another. */
function switchTo(id: string): void {
  const [, section, , ...part] = location.pathname.split("/");
  if (section === "meetings") navigate("/");
  if (section === "workspaces") navigate(["/workspaces", id, ...part].join("/"));
  chooseWorkspace(id);
}

function CreateDialog({ onClose }: { onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  // Trying again after a lost answer then makes no second workspace.
  const [id] = useState(() => newId());

  async function create(form: FormData): Promise<void> {
    await createWorkspace(user.id, id, String(form.get("name")).trim());
    switchTo(id);
  }

  return (
    <ConfirmDialog
      title={t("switcher.create")}
      description={t("workspace.generalHint")}
      confirm={t("switcher.confirm")}
      action={create}
      onClose={onClose}
    >
      <TextField
        label={t("workspace.name")}
        name="name"
        required
        maxLength={MAX_NAME_LENGTH}
        autoComplete="off"
      />
    </ConfirmDialog>
  );
}
