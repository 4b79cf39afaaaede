import { Fragment, type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import { PeopleContext } from "./context.ts";
import { isConversation, nameOf } from "./people.ts";

/** Heads the minutes. It follows the speakers, and so is the same in every revision. */
export function Attendees(): ReactNode {
  const { t } = useTranslation();
  const people = use(PeopleContext);
  if (!isConversation(people)) return null;
  const title = t("speakers.attendees");
  return (
    <section className="minutes-part" aria-label={title}>
      <h3>{title}</h3>
      <p className="attendees">
        {people.map((person, index) => (
          <Fragment key={person.id}>
            <span>
              {nameOf(person, t)}
              {index < people.length - 1 && ","}
            </span>{" "}
          </Fragment>
        ))}
      </p>
    </section>
  );
}
