import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useSession } from "../session/context.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { changeSpeaker } from "./api.ts";
import { nameOf, type Person } from "./people.ts";
import { PersonChoice } from "./person-choice.tsx";

interface Props {
  meetingId: string;
  person: Person;
  others: readonly Person[];
  onDone(): void;
  onClose(): void;
}

/** For one person who was taken for two. */
export function MergeDialog({ meetingId, person, others, onDone, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();

  async function merge(form: FormData): Promise<void> {
    await changeSpeaker(user.id, meetingId, person.id, { merge_into: String(form.get("speaker")) });
    onDone();
  }

  return (
    <ConfirmDialog
      title={t("speakers.merge")}
      description={t("speakers.mergeBody", { name: nameOf(person, t) })}
      confirm={t("speakers.mergeConfirm")}
      action={merge}
      onClose={onClose}
    >
      <fieldset className="person-choices">
        <legend className="choices-label">{t("speakers.mergeInto")}</legend>
        {others.map((other) => (
          <PersonChoice key={other.id} value={other.id} colour={other.colour}>
            {nameOf(other, t)}
          </PersonChoice>
        ))}
      </fieldset>
    </ConfirmDialog>
  );
}
