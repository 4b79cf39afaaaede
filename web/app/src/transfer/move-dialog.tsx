import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Meeting } from "../api/types.ts";
import { useSession } from "../session/context.tsx";
import { shares } from "../sharing/api.ts";
import { Consequences } from "../ui/consequences.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { CheckField, SelectField } from "../ui/fields.tsx";
import { toast } from "../ui/toast.tsx";
import {
  chooseWorkspace,
  useFreshWorkspaces,
  useWorkspaces,
} from "../workspace/chosen-workspace.ts";
import { workspaceName } from "../workspace/name.ts";
import { moveMeeting } from "./api.ts";

export function MoveDialog({ meeting, onClose }: { meeting: Meeting; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  useFreshWorkspaces();
  const workspaces = useWorkspaces();
  // The meeting's own changes as soon as it has been moved.
  const [fromId] = useState(meeting.workspace_id);
  const [chosenId, setChosenId] = useState<string>();
  const [revoke, setRevoke] = useState(true);
  const { queryKey, list } = shares(user.id, meeting.id);
  const linkCount = useQuery({ queryKey, queryFn: list }).data?.keys.length ?? 0;

  const from = workspaces.find(({ id }) => id === fromId);
  const others = workspaces.filter(({ id }) => id !== fromId);
  const to = others.find(({ id }) => id === chosenId) ?? others[0];
  if (!from || !to) return null;
  const names = { from: workspaceName(from.name, t), to: workspaceName(to.name, t) };

  const move = async (): Promise<void> => {
    await moveMeeting(user.id, meeting.id, { workspace_id: to.id, revoke_shares: revoke });
    chooseWorkspace(to.id);
    toast(t("move.done", names));
  };

  return (
    <ConfirmDialog
      title={t("move.title")}
      confirm={t("move.confirm")}
      action={move}
      onClose={onClose}
    >
      <SelectField
        label={t("move.to")}
        value={to.id}
        onChange={(event) => setChosenId(event.target.value)}
      >
        {others.map(({ id, name }) => (
          <option key={id} value={id}>
            {workspaceName(name, t)}
          </option>
        ))}
      </SelectField>
      <Consequences
        lines={[
          meeting.private ? t("move.private") : t("move.shared", names),
          meeting.state === "recording" && t("move.recording"),
          meeting.audio === "kept" && to.keep_audio_days < from.keep_audio_days && t("move.audio"),
          from.label_speakers && !to.label_speakers && t("move.noVoices"),
        ]}
      />
      {linkCount > 0 && (
        <CheckField
          label={t("move.revoke", { number: linkCount })}
          hint={t("move.revokeHint")}
          checked={revoke}
          onChange={(event) => setRevoke(event.target.checked)}
        />
      )}
    </ConfirmDialog>
  );
}
