import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { MAX_TITLE_LENGTH } from "../api/limits.ts";
import { useSession } from "../session/context.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { TextField } from "../ui/fields.tsx";
import { useGuardedSave } from "../ui/use-guarded-save.ts";
import { renameMeeting } from "./api.ts";
import type { MeetingView } from "./view.ts";

export function RenameDialog({ view, onClose }: { view: MeetingView; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const [began] = useState(view.title);
  const { clashed, guard } = useGuardedSave(began, view.title);

  function rename(form: FormData): Promise<void> {
    const title = String(form.get("title")).trim();
    return guard((base) => renameMeeting(user.id, view.id, title, base));
  }

  return (
    <ConfirmDialog
      title={t("meeting.renameTitle")}
      confirm={t("common.save")}
      action={rename}
      onClose={onClose}
    >
      <TextField
        label={t("start.title")}
        hint={
          clashed ? t("editConflict.now", { text: view.title || t("common.untitled") }) : undefined
        }
        name="title"
        defaultValue={began}
        maxLength={MAX_TITLE_LENGTH}
        autoComplete="off"
        onFocus={(event) => event.target.select()}
      />
    </ConfirmDialog>
  );
}
