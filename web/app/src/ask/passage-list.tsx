import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Passage } from "../api/types.ts";
import { heldText } from "../meeting/held.ts";
import { clock } from "../text/format.ts";
import { rowLink } from "../transcript/use-linked-row.ts";
import { PassageText, passageKey } from "./passage.tsx";

/** Passages of any meetings, each of which leads to its best row. */
export function PassageList({ passages }: { passages: readonly Passage[] }): ReactNode {
  const { t, i18n } = useTranslation();
  return (
    <ul className="card rows">
      {passages.map((passage) => (
        <li key={passageKey(passage)}>
          <Link href={linkTo(passage)} className="meeting-card passage">
            <div>
              <h3 className="meeting-card-title">{passage.title || t("common.untitled")}</h3>
              <p className="hint">
                {heldText(passage, i18n.language)} ·{" "}
                {t("credits.recorded", { name: passage.recorder_name })}
                {passage.start_ms !== null &&
                  ` · ${t("ask.at", { time: clock(passage.start_ms) })}`}
              </p>
            </div>
            {passage.text !== passage.title && <PassageText passage={passage} />}
          </Link>
        </li>
      ))}
    </ul>
  );
}

export function PassageLink({ passage }: { passage: Passage }): ReactNode {
  const { t } = useTranslation();
  return (
    <Link href={linkTo(passage)} className="citation passage-link">
      <span>{passage.title || t("common.untitled")}</span>{" "}
      {passage.start_ms !== null && <span className="figure">{clock(passage.start_ms)}</span>}
    </Link>
  );
}

function linkTo({ meeting_id, row_id, note_id }: Passage): string {
  const lineId = note_id ?? row_id;
  return lineId ? rowLink(meeting_id, lineId) : `/meetings/${meeting_id}`;
}
