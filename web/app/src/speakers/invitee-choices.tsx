import { type ReactNode, use, useId } from "react";
import { useTranslation } from "react-i18next";
import type { MeetingView } from "../meeting/view.ts";
import { Button } from "../ui/button.tsx";
import { PeopleContext } from "./context.ts";

/** Typing finds the others. */
const INVITEES_SHOWN = 8;

/** The meeting's invitees who are not speakers yet, and whose names hold what was typed. */
export function useOfferedInvitees(view: MeetingView, typed = ""): string[] {
  const people = use(PeopleContext);
  const sought = typed.trim().toLowerCase();
  return (view.server?.invitees ?? [])
    .filter((name) => name.toLowerCase().includes(sought))
    .filter((name) => !people.some((person) => person.name === name))
    .slice(0, INVITEES_SHOWN);
}

interface Props {
  names: string[];
  busy?: boolean;
  onChoose(name: string): void;
}

export function InviteeChoices({ names, busy, onChoose }: Props): ReactNode {
  const { t } = useTranslation();
  const id = useId();
  if (names.length === 0) return null;
  return (
    <div className="member-choices">
      <p id={id} className="choices-label">
        {t("speakers.invited")}
      </p>
      <ul aria-labelledby={id}>
        {names.map((name) => (
          <li key={name}>
            <Button busy={busy} onClick={() => onChoose(name)}>
              {name}
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}
