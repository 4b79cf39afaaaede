import { useQuery } from "@tanstack/react-query";
import { Download, Ellipsis, Languages, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { keptAudioUrl } from "../api/exports.ts";
import { deleteAudio } from "../api/meetings.ts";
import { configQuery } from "../api/session.ts";
import { transcribeAgain } from "../api/transcript.ts";
import { LanguageField } from "../meeting/language-field.tsx";
import type { MeetingView } from "../meeting/view.ts";
import { useSession } from "../session/context.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { SelectField } from "../ui/fields.tsx";
import { Menu, type MenuAction } from "../ui/menu.tsx";
import { download } from "../ui/transfer.ts";

export function AudioMenu({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const [open, setOpen] = useState<"transcribe" | "delete" | null>(null);
  const close = (): void => setOpen(null);

  const url = `${keptAudioUrl(view.id)}?download=true`;
  const actions: MenuAction[] = [
    { label: t("player.download"), icon: Download, run: () => download(url) },
  ];
  if (view.owned && view.status === "done") {
    actions.push(
      { label: t("player.transcribe"), icon: Languages, run: () => setOpen("transcribe") },
      { label: t("player.delete"), icon: Trash2, danger: true, run: () => setOpen("delete") },
    );
  }
  return (
    <>
      <Menu label={t("player.menu")} icon={Ellipsis} actions={actions} />
      {open === "transcribe" && <TranscribeDialog view={view} onClose={close} />}
      {open === "delete" && (
        <ConfirmDialog
          title={t("failed.deleteTitle")}
          description={t("player.deleteBody")}
          confirm={t("failed.delete")}
          tone="danger"
          action={() => deleteAudio(user.id, view.id)}
          onClose={close}
        />
      )}
    </>
  );
}

function TranscribeDialog({ view, onClose }: { view: MeetingView; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const models = useQuery(configQuery).data?.models ?? [];
  const transcribe = (form: FormData): Promise<void> =>
    transcribeAgain(user.id, view.id, {
      language: String(form.get("language")),
      model: form.get("model")?.toString(),
    });
  return (
    <ConfirmDialog
      title={t("player.transcribeTitle")}
      description={t("player.transcribeBody")}
      confirm={t("player.transcribe")}
      action={transcribe}
      onClose={onClose}
    >
      <LanguageField name="language" defaultValue={view.server?.language ?? "auto"} />
      {models.length > 1 && (
        <SelectField label={t("player.model")} name="model">
          {models.map((name, index) => (
            <option key={name} value={name}>
              {index === 0 ? t("player.defaultModel", { name }) : name}
            </option>
          ))}
        </SelectField>
      )}
    </ConfirmDialog>
  );
}
