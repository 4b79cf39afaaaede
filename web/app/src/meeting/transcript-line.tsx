import type { i18n } from "i18next";
import { Bookmark, NotebookPen } from "lucide-react";
import { memo, type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import type { NoteLine } from "../notes/note-lines.ts";
import { clock } from "../text/format.ts";
import { useDraft } from "../ui/draft.ts";
import { LineEditor } from "./line-editor.tsx";
import { isGap, rowText } from "./row-text.ts";
import type { Line } from "./timeline.ts";

/** The same for every line, and made once: there may be thousands. */
export interface LineSetting {
  readonly meetingId: string;
  readonly i18n: i18n;
  readonly labels: { readonly play: string; readonly speech: string; readonly note: string };
  /** The language spoken, for screen readers and line breaking. */
  readonly spoken: string | undefined;
  readonly editable: boolean;
  readonly playFrom: ((atMs: number) => void) | undefined;
}

interface Props {
  line: Line;
  setting: LineSetting;
}

export const TranscriptLine = memo(function TranscriptLine({ line, setting }: Props): ReactNode {
  const { meetingId, i18n, labels, spoken, editable, playFrom } = setting;
  const [draft, setDraft] = useDraft<{ began: string; typed: string }>(
    `line ${meetingId} ${line.id}`,
  );
  const editButton = useRef<HTMLButtonElement>(null);
  const time = clock(line.start_ms);
  const written = line.kind === "speech" || line.kind === "note";
  const canEdit = editable && written && (line.kind === "speech" || line.state === "stored");

  function close(): void {
    flushSync(() => setDraft(undefined));
    editButton.current?.focus();
  }

  let content: ReactNode;
  if (canEdit && draft)
    content = (
      <LineEditor
        meetingId={meetingId}
        line={line}
        {...draft}
        onType={(typed) => setDraft({ ...draft, typed })}
        onClose={close}
      />
    );
  else if (line.kind === "note") content = <NoteText note={line} i18n={i18n} />;
  else content = <p lang={written ? spoken : undefined}>{rowText(line, i18n)}</p>;

  return (
    <li
      id={`row-${line.id}`}
      className={`row ${line.kind} ${line.kind !== "note" && isGap(line) ? "gap" : ""}`}
      // A tap gives it the focus, which shows its button where there is no pointer to hover.
      tabIndex={-1}
    >
      {playFrom && written ? (
        <button
          type="button"
          className="row-time figure"
          aria-label={`${time}, ${labels.play}`}
          onClick={() => playFrom(line.start_ms)}
        >
          {time}
        </button>
      ) : (
        <span className="row-time figure">{time}</span>
      )}
      {content}
      {canEdit && !draft && (
        <button
          ref={editButton}
          type="button"
          className="row-edit"
          aria-label={labels[line.kind]}
          onClick={() => setDraft({ began: line.text, typed: line.text })}
        />
      )}
    </li>
  );
});

function NoteText({ note, i18n: { t } }: { note: NoteLine; i18n: i18n }): ReactNode {
  return (
    <p>
      {note.text ? (
        <NotebookPen role="img" aria-label={t("notes.note")} />
      ) : (
        <Bookmark aria-hidden />
      )}
      <span>
        {note.text || t("notes.bookmark")}{" "}
        {note.state !== "stored" && (
          <small className={note.state}>{t(`notes.${note.state}`)}</small>
        )}
      </span>
    </p>
  );
}
