import { Pencil, X } from "lucide-react";
import { type ReactNode, type Ref, useState } from "react";
import { useTranslation } from "react-i18next";
import { writeRow } from "../corrections/api.ts";
import { Listen } from "../playback/listen.tsx";
import { useSession } from "../session/context.tsx";
import { date } from "../text/format.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { type UnclearRow, unclearAudioUrl } from "./rows.ts";

interface Props {
  meetingId: string;
  row: UnclearRow;
  /** The row's editor is open. Listening goes on meanwhile. */
  typing: boolean;
  typeButton: Ref<HTMLButtonElement>;
  onType(): void;
}

/** What somebody who may edit can do about an unclear row. */
export function UnclearActions({ meetingId, row, typing, typeButton, onType }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const { user } = useSession();
  const [dismissing, setDismissing] = useState(false);
  let fate: string = t("unclear.kept");
  if (row.audio === "deleted") fate = t("unclear.deleted");
  else if (row.audio_until)
    fate = t("unclear.keptUntil", { date: date(row.audio_until, i18n.language) });
  return (
    <div className="unclear-actions">
      <p className="hint">{fate}</p>
      {row.audio === "kept" && <Listen url={unclearAudioUrl(meetingId, row.id)} />}
      {!typing && (
        <>
          <Button ref={typeButton} tone="quiet" icon={Pencil} onClick={onType}>
            {t("unclear.type")}
          </Button>
          <Button tone="quiet" icon={X} onClick={() => setDismissing(true)}>
            {t("unclear.dismiss")}
          </Button>
        </>
      )}
      {dismissing && (
        <ConfirmDialog
          title={t("unclear.dismissTitle")}
          description={t("unclear.dismissBody")}
          confirm={t("unclear.dismiss")}
          tone="danger"
          action={() => writeRow(user.id, meetingId, row.id, "")}
          onClose={() => setDismissing(false)}
        />
      )}
    </div>
  );
}
