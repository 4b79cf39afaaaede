import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useSession } from "../session/context.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { changeSpeaker } from "./api.ts";
import { distinctName, nameOf, type Person } from "./people.ts";
import { PersonChoice } from "./person-choice.tsx";

interface Props {
  meetingId: string;
  person: Person;
  others: readonly Person[];
  /** Who has the member's name that was picked for `person`. */
  same: Person | undefined;
  onDone(): void;
  onClose(): void;
}

/** For one person who was taken for two. */
export function MergeDialog(props: Props): ReactNode {
  const { meetingId, person, others, same, onDone, onClose } = props;
  const { t } = useTranslation();
  const { user } = useSession();
  const people = [person, ...others];

  async function merge(form: FormData): Promise<void> {
    await changeSpeaker(user.id, meetingId, person.id, { merge_into: String(form.get("speaker")) });
    onDone();
  }

  const body = t("speakers.mergeBody", { name: distinctName(person, people, t) });
  return (
    <ConfirmDialog
      title={t("speakers.merge")}
      description={
        same ? `${t("speakers.alreadySpeaks", { name: nameOf(same, t) })} ${body}` : body
      }
      confirm={t("speakers.mergeConfirm")}
      action={merge}
      onClose={onClose}
    >
      <fieldset className="person-choices">
        <legend className="choices-label">{t("speakers.mergeInto")}</legend>
        {others.map((other) => (
          <PersonChoice
            key={other.id}
            value={other.id}
            colour={other.colour}
            defaultChecked={other.id === same?.id}
          >
            {distinctName(other, people, t)}
          </PersonChoice>
        ))}
      </fieldset>
    </ConfirmDialog>
  );
}
