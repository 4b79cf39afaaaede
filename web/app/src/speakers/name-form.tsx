import { useQuery } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { MAX_PERSON_NAME_LENGTH } from "../api/limits.ts";
import type { MeetingView } from "../meeting/view.ts";
import { membersQuery } from "../members/api.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { TextField } from "../ui/fields.tsx";
import { InviteeChoices, useOfferedInvitees } from "./invitee-choices.tsx";
import type { Person } from "./people.ts";

/** Typing finds the others. */
const MEMBERS_SHOWN = 6;

/** A typed name, which is empty to take the name away, or a member. */
export type Naming = { name: string } | { user_id: string };

interface Props {
  view: MeetingView;
  /** None for somebody new, who must be given a name. */
  person?: Person;
  busy: boolean;
  onName(naming: Naming): void;
  onUnchanged(): void;
}

export function NameForm({ view, person, busy, onName, onUnchanged }: Props): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const { data } = useQuery(membersQuery(user.id, view.server?.workspace_id ?? ""));
  const sought = typed?.trim().toLowerCase() ?? "";
  const invitees = useOfferedInvitees(view, typed);
  /** An invitee who is a member is offered once, and is linked to their account. */
  const memberCalled = (name: string) => {
    const namesakes = data?.members.filter((member) => member.name === name);
    return namesakes?.length === 1 ? namesakes[0] : undefined;
  };
  const members = (data?.members ?? [])
    .filter((member) => !invitees.some((name) => memberCalled(name) === member))
    .filter(({ name, email }) => `${name ?? ""} ${email}`.toLowerCase().includes(sought))
    .slice(0, MEMBERS_SHOWN);

  function save(): void {
    const name = (typed ?? person?.name ?? "").trim();
    // Saving a member's name as text would unlink the member.
    if (name === (person?.name ?? "")) onUnchanged();
    else onName({ name });
  }

  return (
    <>
      <form
        className="field-row"
        onSubmit={(event) => {
          event.preventDefault();
          save();
        }}
      >
        <TextField
          label={t("speakers.name")}
          required={!person}
          maxLength={MAX_PERSON_NAME_LENGTH}
          autoComplete="off"
          enterKeyHint="done"
          data-autofocus={!person?.name && !person?.suggestion ? "" : undefined}
          value={typed ?? person?.name ?? ""}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Button type="submit" tone="primary" busy={busy}>
          {t("common.save")}
        </Button>
      </form>
      <InviteeChoices
        names={invitees}
        busy={busy}
        onChoose={(name) => {
          const member = memberCalled(name);
          onName(member ? { user_id: member.id } : { name });
        }}
      />
      {members.length > 0 && (
        <div className="member-choices">
          <p id={id} className="choices-label">
            {t("speakers.orMember")}
          </p>
          <ul aria-labelledby={id}>
            {members.map((member) => (
              <li key={member.id}>
                <Button
                  icon={member.id === person?.user_id ? Check : undefined}
                  aria-current={member.id === person?.user_id || undefined}
                  title={member.email}
                  busy={busy}
                  onClick={() => onName({ user_id: member.id })}
                >
                  {member.name ?? member.email}
                </Button>
              </li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}
