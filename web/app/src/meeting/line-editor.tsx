import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { correctRow, deleteNote, editNote, MAX_TEXT_LENGTH } from "../api/transcript.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { TextBox } from "../ui/text-box.tsx";
import { useAction } from "../ui/use-action.ts";
import { useGuardedSave } from "../ui/use-guarded-save.ts";

interface Props {
  meetingId: string;
  line: { id: string; kind: "speech" | "note"; text: string };
  /** The line's text when the editing began. */
  began: string;
  typed: string;
  onType(typed: string): void;
  onClose(): void;
}

/** Corrects a row or edits a note, in its place. A failure keeps what was typed. */
export function LineEditor({ meetingId, line, began, typed, onType, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const [deleting, setDeleting] = useState(false);
  const isNote = line.kind === "note";
  const text = typed.trim();
  const { clashed, guard } = useGuardedSave(began, line.text);
  const { mutate, isPending, error } = useAction({
    mutationFn: () =>
      guard((base) => (isNote ? editNote : correctRow)(user.id, meetingId, line.id, text, base)),
    onSuccess: onClose,
  });
  // A note without text is a bookmark.
  const blocked = isPending || (!isNote && text === "");

  function save(): void {
    if (text === line.text || (text === began && !clashed)) onClose();
    else if (!blocked) mutate();
  }

  return (
    <div className="line-editor">
      <TextBox
        autoFocus
        aria-label={t(isNote ? "notes.note" : "correction.label")}
        enterKeyHint="done"
        maxLength={MAX_TEXT_LENGTH}
        value={typed}
        onChange={(event) => onType(event.target.value)}
        onEnter={save}
        onEscape={onClose}
      />
      {clashed && (
        <p className="hint">{t("clash.now", { text: line.text || t("notes.bookmark") })}</p>
      )}
      <ErrorText error={error} />
      <div className="editor-actions">
        {isNote && (
          <Button
            tone="quiet"
            icon={Trash2}
            aria-label={t("notes.delete")}
            onClick={() => setDeleting(true)}
          />
        )}
        <Button onClick={onClose}>{t("common.cancel")}</Button>
        <Button tone="primary" busy={blocked} onClick={save}>
          {t("meeting.save")}
        </Button>
      </div>
      {deleting && (
        <ConfirmDialog
          title={t("notes.deleteTitle")}
          description={t("notes.deleteBody")}
          confirm={t("meeting.delete")}
          tone="danger"
          action={() => deleteNote(user.id, meetingId, line.id).then(onClose)}
          onClose={() => setDeleting(false)}
        />
      )}
    </div>
  );
}
