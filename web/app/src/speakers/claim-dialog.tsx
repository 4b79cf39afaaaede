import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { setDisplayName } from "../account/api.ts";
import { MAX_PERSON_NAME_LENGTH } from "../api/limits.ts";
import type { MeetingView } from "../meeting/view.ts";
import { configQuery } from "../session/api.ts";
import { useMe } from "../session/use-me.ts";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { TextField } from "../ui/fields.tsx";
import { toast } from "../ui/toast.tsx";
import { claimSpeaker } from "./api.ts";
import type { Person } from "./people.ts";

/** Whether to offer "This is me". The server may still find too little of the voice. */
export function useCanClaim({ server }: MeetingView, person: Person): boolean {
  const me = useMe();
  const workspace = me.workspaces.find(({ id }) => id === server?.workspace_id);
  const serverAllows = useQuery({ ...configQuery, enabled: false }).data?.speakers;
  if (!serverAllows || !workspace?.label_speakers || !workspace.remember_voices) return false;
  const hasVoiceprints = server?.labelling === "pending" || server?.labelling === "done";
  if (!hasVoiceprints || person.speechMs === 0) return false;
  if (person.user_id === me.id) return !me.voice_remembered;
  return person.user_id === null;
}

interface Props {
  meetingId: string;
  person: Person;
  onDone(): void;
  onClose(): void;
}

/** Asks for consent to keep a voiceprint, and for the name that later meetings are to show. */
export function ClaimDialog({ meetingId, person, onDone, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const me = useMe();
  const [asksName] = useState(!me.name);

  async function claim(form: FormData): Promise<void> {
    if (asksName) await setDisplayName(me.id, String(form.get("name")));
    await claimSpeaker(me.id, meetingId, person.id);
    onDone();
    toast(t("voice.done"));
  }

  return (
    <ConfirmDialog
      title={t("speakers.claimTitle")}
      description={t("speakers.claimBody")}
      confirm={t("speakers.claimConfirm")}
      action={claim}
      onClose={onClose}
    >
      <p className="hint">{t("voice.consent")}</p>
      {asksName && (
        <TextField
          label={t("account.name")}
          name="name"
          required
          defaultValue={person.recognised ? "" : (person.name ?? "")}
          maxLength={MAX_PERSON_NAME_LENGTH}
          autoComplete="name"
        />
      )}
    </ConfirmDialog>
  );
}
