import { Download, Ellipsis, Languages, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { MeetingView } from "../meeting/view.ts";
import { TranscribeDialog } from "../retranscription/transcribe-dialog.tsx";
import { useSession } from "../session/context.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { download } from "../ui/download.ts";
import { Menu, type MenuAction } from "../ui/menu.tsx";
import { deleteAudio, keptAudioUrl } from "./api.ts";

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
      { label: t("retranscription.open"), icon: Languages, run: () => setOpen("transcribe") },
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
