import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Hit } from "../api/types.ts";
import { heldText } from "../meeting/held.ts";
import { useSession } from "../session/context.tsx";
import { LoadFailure, Loading } from "../shell/page-states.tsx";
import { rowLink } from "../transcript/use-linked-row.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { searchQuery } from "./api.ts";
import { byMeeting, type Found, nearHit } from "./hits.ts";
import { useSearchSpeaker } from "./search-field.tsx";
import { SpeakerFilter } from "./speaker-filter.tsx";

const RETRY_MS = 5000;
const REFRESH_MS = 30_000;

export function SearchResults({
  workspaceId,
  query,
}: {
  workspaceId: string;
  query: string;
}): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const speaker = useSearchSpeaker();
  const { data, error, refetch } = useQuery({
    ...searchQuery(user.id, workspaceId, query, speaker),
    refetchInterval: ({ state }) => (state.status === "error" ? RETRY_MS : REFRESH_MS),
  });
  if (!data)
    return error ? <LoadFailure heading="h2" error={error} onRetry={refetch} /> : <Loading />;

  const number = data.hits.length;
  return (
    <section className="search-results" aria-label={t("search.results")}>
      <div className="search-summary">
        <p className={number > 0 ? "hint" : "visually-hidden"} role="status">
          {t(data.more ? "search.more" : "search.count", { number })}
        </p>
        <SpeakerFilter workspaceId={workspaceId} query={query} speaker={speaker} />
      </div>
      {number === 0 && (
        <EmptyState
          icon={SearchX}
          title={t("search.emptyTitle")}
          body={speaker ? t("search.emptyForSpeaker", { name: speaker }) : t("search.emptyBody")}
        />
      )}
      {byMeeting(data.hits).map((found) => (
        <FoundMeeting key={found.meetingId} found={found} />
      ))}
    </section>
  );
}

function FoundMeeting({ found }: { found: Found }): ReactNode {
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
              {heldText(held, i18n.language)} · {recorder}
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

function Marked({ parts }: { parts: Hit["parts"] }): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: parts have no identity, and hold no state
  return parts.map(({ text, hit }, index) => (hit ? <mark key={index}>{text}</mark> : text));
}
