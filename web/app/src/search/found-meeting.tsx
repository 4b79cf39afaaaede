import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Hit } from "../api/types.ts";
import { heldText } from "../meeting/held.ts";
import { rowLink } from "../transcript/use-linked-row.ts";
import { type Found, nearHit } from "./hits.ts";
import { Marked } from "./marked.tsx";

export function FoundMeeting({ found }: { found: Found }): ReactNode {
  const { t, i18n } = useTranslation();
  const { meetingId, held, recorder, title, hits } = found;
  return (
    <ul className="card rows">
      <li>
        <Link href={`/meetings/${meetingId}`} className="meeting-card">
          <div>
            <h2 className="meeting-card-title">
              {title.length > 0 ? <Marked parts={title} /> : t("common.untitled")}
            </h2>
            <p className="hint">
              {heldText(held, i18n.language)} · {t("credits.recorded", { name: recorder })}
            </p>
          </div>
        </Link>
      </li>
      {hits.map((hit, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: hits have no identity, and hold no state
        <li key={index}>
          <Link href={linkTo(hit)} className="meeting-card hit">
            <p>
              {hit.speaker && <span className="hit-speaker">{hit.speaker} </span>}
              <Marked parts={nearHit(hit.parts)} />
            </p>
            {(hit.kind === "minutes" || hit.kind === "note") && (
              <span className="tag">{t(hit.kind === "note" ? "notes.note" : "minutes.title")}</span>
            )}
          </Link>
        </li>
      ))}
    </ul>
  );
}

/** The minutes are at the top of their page. */
function linkTo({ meeting_id, kind, row_id, note_id }: Hit): string {
  const lineId = kind === "minutes" ? null : (note_id ?? row_id);
  return lineId ? rowLink(meeting_id, lineId) : `/meetings/${meeting_id}`;
}
