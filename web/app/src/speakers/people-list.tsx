import { UserRoundPlus } from "lucide-react";
import { type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import { roundedPercent } from "../text/format.ts";
import { OpenContext, PeopleContext } from "./context.ts";
import { isConversation, labelOf } from "./people.ts";
import { LabelText } from "./speaker-label.tsx";

/** Under the strip: who spoke, in which colour, and for what share of the talk. */
export function PeopleList({ editable }: { editable: boolean }): ReactNode {
  const { t, i18n } = useTranslation();
  const people = use(PeopleContext);
  const open = use(OpenContext);
  if (people.length === 0 || !(open || isConversation(people))) return null;
  return (
    <ul className="people" aria-label={t("speakers.title")}>
      {people.map((person) => {
        const text = (
          <>
            <span className="person-name">
              <LabelText {...labelOf(person, t)} />
            </span>{" "}
            {people.length > 1 && person.speechMs > 0 && (
              <span className="figure">{roundedPercent(person.share, i18n.language)}</span>
            )}
          </>
        );
        return (
          <li key={person.id} className={`voice-${person.colour}`}>
            {open ? (
              <button
                type="button"
                className="person"
                aria-haspopup="dialog"
                onClick={() => open({ speakerId: person.id })}
              >
                {text}
              </button>
            ) : (
              <span className="person">{text}</span>
            )}
          </li>
        );
      })}
      {open && editable && (
        <li>
          <button
            type="button"
            className="person add"
            aria-label={t("speakers.add")}
            title={t("speakers.add")}
            onClick={() => open({})}
          >
            <UserRoundPlus aria-hidden />
          </button>
        </li>
      )}
    </ul>
  );
}
