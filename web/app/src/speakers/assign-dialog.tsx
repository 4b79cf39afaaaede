import { type ReactNode, use, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { MAX_PERSON_NAME_LENGTH } from "../api/limits.ts";
import type { Row } from "../api/types.ts";
import type { MeetingView } from "../meeting/view.ts";
import { useSession } from "../session/context.tsx";
import { clock } from "../text/format.ts";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { SelectField, TextField } from "../ui/fields.tsx";
import { addSpeaker, assignRows } from "./api.ts";
import { PeopleContext } from "./context.ts";
import { InviteeChoices, useOfferedInvitees } from "./invitee-choices.tsx";
import { distinctName } from "./people.ts";
import { PersonChoice } from "./person-choice.tsx";
import { offerRuns, rowsOf } from "./runs.ts";

const [NEW_PERSON, NOBODY] = ["new", "nobody"];
const OPTION_LENGTH = 40;

interface Props {
  view: MeetingView;
  rows: readonly Row[];
  rowId: string;
  /** What is chosen at first. */
  wholeParagraph: boolean;
  onClose(): void;
}

/** Gives a row, its paragraph or the rows from it to a later one to another speaker. */
export function AssignDialog(props: Props): ReactNode {
  const { view, rows, rowId, wholeParagraph, onClose } = props;
  const { t } = useTranslation();
  const { user } = useSession();
  const people = use(PeopleContext);
  // The choices hold still while a live meeting goes on.
  const [runs] = useState(() => offerRuns(rows, rowId));
  const { row, paragraph, later } = runs;
  const [scope, setScope] = useState(wholeParagraph && paragraph.length > 1 ? "paragraph" : rowId);
  const [choice, setChoice] = useState(row?.speaker ?? (people.length > 0 ? "" : NEW_PERSON));
  const [typed, setTyped] = useState("");
  const invitees = useOfferedInvitees(view, typed);
  const chosenRows = rowsOf(runs, scope);
  /** Trying again after a failure must not add the person twice. */
  const added = useRef<{ name: string; id: string }>(null);

  async function assign(): Promise<void> {
    let speaker = choice === NOBODY ? null : choice;
    if (choice === NEW_PERSON) {
      const name = typed.trim();
      if (added.current?.name !== name) {
        added.current = { name, id: await addSpeaker(user.id, view.id, name ? { name } : {}) };
      }
      speaker = added.current.id;
    }
    const ids = chosenRows.map(({ id }) => id);
    await assignRows(user.id, view.id, ids, speaker);
  }

  const option = (value: string) => ({
    value,
    checked: choice === value,
    "data-autofocus": choice === value ? "" : undefined,
    onChange: () => setChoice(value),
  });
  return (
    <ConfirmDialog
      title={t("speakers.assignTitle")}
      confirm={t("common.save")}
      action={assign}
      onClose={onClose}
    >
      <blockquote className="speaker-quote">
        <p>{chosenRows.map(({ text }) => text).join(" ")}</p>
      </blockquote>
      <fieldset className="person-choices">
        <legend className="choices-label">{t("speakers.speaker")}</legend>
        {people.map((person) => (
          <PersonChoice key={person.id} colour={person.colour} {...option(person.id)}>
            {distinctName(person, people, t)}
          </PersonChoice>
        ))}
        <PersonChoice {...option(NEW_PERSON)}>{t("speakers.newPerson")}</PersonChoice>
        {people.length > 0 && (
          <PersonChoice {...option(NOBODY)}>{t("speakers.unknown")}</PersonChoice>
        )}
      </fieldset>
      {choice === NEW_PERSON && (
        <>
          <TextField
            label={t("speakers.name")}
            maxLength={MAX_PERSON_NAME_LENGTH}
            autoComplete="off"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
          <InviteeChoices names={invitees} onChoose={setTyped} />
        </>
      )}
      {paragraph.length + later.length > 1 && (
        <SelectField
          label={t("speakers.scope")}
          value={scope}
          onChange={(event) => setScope(event.target.value)}
        >
          <option value={rowId}>{t("speakers.thisLine")}</option>
          {paragraph.length > 1 && (
            <option value="paragraph">
              {t("speakers.thisParagraph", { number: paragraph.length })}
            </option>
          )}
          {later.length > 0 && (
            <optgroup label={t("speakers.fromHere")}>
              {later.map(({ id, start_ms, text }) => (
                <option key={id} value={id}>
                  {t("speakers.upTo", { time: clock(start_ms), text: shortened(text) })}
                </option>
              ))}
            </optgroup>
          )}
        </SelectField>
      )}
    </ConfirmDialog>
  );
}

function shortened(text: string): string {
  const letters = [...text];
  return letters.length > OPTION_LENGTH ? `${letters.slice(0, OPTION_LENGTH).join("")}…` : text;
}
