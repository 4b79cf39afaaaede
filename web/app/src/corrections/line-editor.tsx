import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { ApiError, hasCode } from "../api/client.ts";
import { MAX_TEXT_LENGTH } from "../api/limits.ts";
import { deleteNote, editNote } from "../notes/api.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { TextBox } from "../ui/text-box.tsx";
import { useAction } from "../ui/use-action.ts";
import { useGuardedSave } from "../ui/use-guarded-save.ts";
import { type Correction, writeRow, writeSuccessors } from "./api.ts";
import type { ShownLine } from "./holds.ts";
import { successorsOf, textOf } from "./successors.ts";

interface Props {
  meetingId: string;
  line: ShownLine;
  /** The line's text when the editing began. */
  began: string;
  typed: string;
  onType(typed: string): void;
  /** The row was emptied, and had this text. */
  onRemoved(text: string): void;
  onCorrected(correction: Correction): void;
  onClose(): void;
}

/** Corrects a row, types in an unclear one or edits a note, in its place. A failure keeps what was typed. */
export function LineEditor(props: Props): ReactNode {
  const { meetingId, line, began, typed, onType, onRemoved, onCorrected, onClose } = props;
  const { t } = useTranslation();
  const { user } = useSession();
  const [deleting, setDeleting] = useState(false);
  const isNote = line.kind === "note";
  const text = typed.trim();
  const current = line.hold ? "" : textOf(line);
  const removes = line.kind === "speech" && text === "";
  const { clashed, guard } = useGuardedSave(began, current);
  const successors = isNote ? [] : successorsOf(line, text, line.newRows ?? []);
  const replaces = successors
    .map(({ taken }) => taken)
    .join(" ")
    .trim();

  async function write(base: string): Promise<void> {
    if (isNote) return editNote(user.id, meetingId, line.id, text, base);
    try {
      await writeRow(user.id, meetingId, line.id, text, base);
      if (removes && base !== "") onRemoved(base);
      else if (line.kind === "speech") onCorrected({ before: began, after: text });
    } catch (error) {
      // Only the server can tell a new transcript from a split or a removal.
      if (!hasCode(error, "line_replaced") || successors.length === 0) throw error;
      await writeSuccessors(user.id, meetingId, successors, text);
    }
  }

  const { mutate, isPending, error } = useAction({
    mutationFn: () => guard(write),
    onSuccess: onClose,
  });
  // A note without text is a bookmark. An unclear row is dismissed only after a question.
  const blocked = isPending || (line.kind === "untranscribed" && text === "");

  // Saving again cannot help: the server joins no parts that somebody has changed.
  const partsChanged = line.hold === "split" && hasCode(error, "changed_meanwhile");

  let failure = partsChanged ? new ApiError("line_split") : error;
  if (hasCode(error, "line_replaced") && successors.length > 0)
    failure = new ApiError("line_moved");

  function save(): void {
    // Its words are still there, in other rows.
    const isSo = text === current && line.hold !== "split" && successors.length === 0;
    if (isSo || (text === began && !clashed)) onClose();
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
      {clashed && line.hold !== "split" && (
        <p className="hint">
          {line.hold
            ? t("correction.removedElsewhere")
            : t("editConflict.now", { text: current || t("notes.bookmark") })}
        </p>
      )}
      {replaces && !line.standsIn && !clashed && (
        <p className="hint">
          <span role="status">{t("correction.replaced")}</span> <q>{replaces}</q>
        </p>
      )}
      <ErrorText error={failure} />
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
          {t(removes ? "correction.remove" : "common.save")}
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
