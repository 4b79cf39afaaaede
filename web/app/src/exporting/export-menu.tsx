import { useMutation } from "@tanstack/react-query";
import { Braces, Captions, Copy, FileText, Printer, Share, UsersRound } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Row } from "../api/types.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { copyText } from "../ui/clipboard.ts";
import { Dialog } from "../ui/dialog.tsx";
import { download } from "../ui/download.ts";
import { ErrorText } from "../ui/error-text.tsx";
import { Menu } from "../ui/menu.tsx";
import { toast } from "../ui/toast.tsx";
import { exportUrl, FORMATS, minutesAsText } from "./api.ts";

const ICONS = {
  docx: FileText,
  md: FileText,
  txt: FileText,
  srt: Captions,
  vtt: Captions,
  rttm: UsersRound,
  json: Braces,
};

export function ExportMenu({ id, rows }: { id: string; rows: readonly Row[] }): ReactNode {
  const { t, i18n } = useTranslation();
  const { user } = useSession();
  const copy = useMutation({
    mutationFn: () => copyText(minutesAsText(user.id, id, i18n.language)),
    onSuccess: () => toast(t("export.copied")),
  });
  const hasSpeakers = rows.some((row) => row.kind === "speech" && row.speaker);
  const actions = [
    { label: t("export.copy"), icon: Copy, run: () => copy.mutate() },
    // The menu must be gone from the screen before the dialog freezes it.
    { label: t("export.print"), icon: Printer, run: () => setTimeout(print) },
    ...FORMATS.filter((format) => format !== "rttm" || hasSpeakers).map((format, index) => ({
      label: t(`export.formats.${format}`),
      icon: ICONS[format],
      apart: index === 0,
      run: () => download(exportUrl(id, format, i18n.language)),
    })),
  ];
  return (
    <>
      <Menu label={t("export.label")} labelled icon={Share} actions={actions} />
      {copy.error && (
        <Dialog title={t("export.copyFailed")} onClose={copy.reset}>
          <ErrorText error={copy.error} />
          <div className="dialog-actions">
            <Button onClick={copy.reset}>{t("common.close")}</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
