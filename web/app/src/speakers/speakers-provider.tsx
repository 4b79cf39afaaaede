import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import type { Row } from "../api/types.ts";
import type { MeetingView } from "../meeting/view.ts";
import { rowElement } from "../transcript/row-element.ts";
import { AddDialog } from "./add-dialog.tsx";
import { AssignDialog } from "./assign-dialog.tsx";
import { OpenContext, PeopleContext, type Subject } from "./context.ts";
import type { Person } from "./people.ts";
import { SpeakerDialog } from "./speaker-dialog.tsx";

interface Props {
  view: MeetingView;
  rows: readonly Row[];
  people: readonly Person[];
  /** The whole audio is kept. */
  playable: boolean;
  children: ReactNode;
}

/** Holds the dialogs that labels open. They are not in the rows, which a change of speaker redraws. */
export function SpeakersProvider({ view, rows, people, playable, children }: Props): ReactNode {
  const [subject, setSubject] = useState<Subject>();
  const { speakerId, rowId, paragraph = false } = subject ?? {};

  function close(): void {
    // A slow answer may come when this dialog has been left, and another one is being typed in.
    flushSync(() => setSubject((open) => (open === subject ? undefined : open)));
    // The label that had the focus may have gone in a merge.
    if (document.activeElement !== document.body) return;
    const nearest = rowId
      ? rowElement(rowId)
      : document.querySelector<HTMLElement>(".people button");
    nearest?.focus({ preventScroll: true });
  }

  let dialog: ReactNode;
  if (speakerId) {
    dialog = (
      <SpeakerDialog
        view={view}
        rows={rows}
        speakerId={speakerId}
        playable={playable}
        onAssign={rowId ? () => setSubject({ rowId, paragraph }) : undefined}
        onClose={close}
      />
    );
  } else if (rowId) {
    dialog = (
      <AssignDialog
        view={view}
        rows={rows}
        rowId={rowId}
        wholeParagraph={paragraph}
        onClose={close}
      />
    );
  } else if (subject) dialog = <AddDialog view={view} onClose={close} />;

  return (
    <PeopleContext value={people}>
      <OpenContext value={setSubject}>{children}</OpenContext>
      {dialog}
    </PeopleContext>
  );
}
