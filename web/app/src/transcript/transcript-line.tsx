import type { i18n } from "i18next";
import { Bookmark, NotebookPen } from "lucide-react";
import { memo, type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Correction } from "../corrections/api.ts";
import type { ShownLine } from "../corrections/holds.ts";
import { LineEditor } from "../corrections/line-editor.tsx";
import { RemovedLine } from "../corrections/removed-line.tsx";
import { draftKey, type LineDraft } from "../corrections/shown-lines.ts";
import { textOf } from "../corrections/successors.ts";
import { TermOffer } from "../corrections/term-offer.tsx";
import type { NoteLine } from "../notes/note-lines.ts";
import type { Subject } from "../speakers/context.ts";
import type { Place } from "../speakers/paragraphs.ts";
import { SpeakerLabel } from "../speakers/speaker-label.tsx";
import { clock } from "../text/format.ts";
import { useDraft } from "../ui/use-draft.ts";
import { isUnclear } from "../unclear/rows.ts";
import { UnclearActions } from "../unclear/unclear-actions.tsx";
import { isGap, rowText } from "./row-text.ts";
import type { Line } from "./timeline.ts";

/** The same for every line, and made once: there may be thousands. */
export interface LineSetting {
  readonly meetingId: string;
  readonly i18n: i18n;
  readonly labels: Readonly<Record<"play" | "speech" | "note" | "speaker", string>>;
  /** The language spoken, for screen readers and line breaking. */
  readonly spoken: string | undefined;
  readonly editable: boolean;
  /** Notes are the meeting's owner's, whoever else may edit. */
  readonly owned?: boolean;
  readonly playFrom: ((atMs: number) => void) | undefined;
  readonly openSpeaker?: (subject: Subject) => void;
  readonly offerUndo?: (line: Line, offered: boolean) => void;
}

interface Props extends Partial<Place> {
  line: ShownLine;
  setting: LineSetting;
}

export const TranscriptLine = memo(function TranscriptLine(props: Props): ReactNode {
  const { line, setting, colour, name, guess } = props;
  const { meetingId, i18n, labels, spoken, editable, playFrom, openSpeaker, offerUndo } = setting;
  const [draft, setDraft] = useDraft<LineDraft>(draftKey(meetingId, line.id));
  const [correction, setCorrection] = useState<Correction>();
  const editButton = useRef<HTMLButtonElement>(null);
  const { hold } = line;
  const time = clock(line.start_ms);
  const written = line.kind === "speech" || line.kind === "note";
  const unclear = isUnclear(line);
  const canEdit =
    line.kind === "note"
      ? setting.owned && line.state === "stored"
      : editable && (written || unclear);
  const open = (): void => setDraft({ line, typed: textOf(line) });

  function close(): void {
    flushSync(() => setDraft(undefined));
    editButton.current?.focus();
  }

  const editor = canEdit && draft && (
    <LineEditor
      meetingId={meetingId}
      line={line}
      began={textOf(draft.line)}
      typed={draft.typed}
      onType={(typed) => setDraft({ ...draft, typed })}
      onRemoved={(text) =>
        line.kind === "speech" && flushSync(() => offerUndo?.({ ...line, text }, true))
      }
      onCorrected={setCorrection}
      onClose={close}
    />
  );
  let content: ReactNode;
  if (editor && !unclear) content = editor;
  else if (hold === "removed" && line.kind === "speech")
    content = (
      <RemovedLine
        meetingId={meetingId}
        line={line}
        undoButton={editButton}
        onUndone={() => {
          flushSync(() => offerUndo?.(line, false));
          editButton.current?.focus();
        }}
      />
    );
  else if (line.kind === "note") content = <NoteText note={line} i18n={i18n} />;
  else content = <p lang={written ? spoken : undefined}>{rowText(line, i18n)}</p>;

  const speakerId = (line.kind === "speech" && line.speaker) || undefined;
  // The server no longer has a held row, so no paragraph can be found from it.
  const rowId = hold ? undefined : line.id;
  const openLabel =
    openSpeaker && (speakerId || (editable && rowId))
      ? () => openSpeaker({ speakerId, rowId, paragraph: true })
      : undefined;
  const classes = [
    unclear ? "unclear" : line.kind,
    line.kind !== "note" && isGap(line) && "gap",
    colour !== undefined && `voiced voice-${colour}`,
    name && "opens",
  ];
  return (
    <li
      id={`row-${line.id}`}
      className={`row ${classes.filter(Boolean).join(" ")}`}
      // A tap gives it the focus, which shows its button where there is no pointer to hover.
      tabIndex={-1}
    >
      {name && <SpeakerLabel name={name} guess={guess} onClick={openLabel} />}
      {playFrom && (written || unclear) ? (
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
      {canEdit && unclear && !hold && (
        <UnclearActions
          meetingId={meetingId}
          row={line}
          typing={Boolean(draft)}
          typeButton={editButton}
          onType={open}
        />
      )}
      {unclear && editor}
      {canEdit && written && !draft && !hold && (
        <button
          ref={editButton}
          type="button"
          className="row-edit"
          aria-label={labels[line.kind]}
          onClick={open}
        />
      )}
      {canEdit && line.kind === "speech" && !draft && !hold && (
        <button
          type="button"
          className="row-edit row-speaker"
          aria-label={labels.speaker}
          onClick={() => openSpeaker?.({ rowId: line.id })}
        />
      )}
      {canEdit && !draft && !hold && correction?.after === textOf(line) && (
        <TermOffer
          meetingId={meetingId}
          correction={correction}
          onUsed={() => editButton.current?.focus()}
          onDismiss={() => {
            setCorrection(undefined);
            editButton.current?.focus();
          }}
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
