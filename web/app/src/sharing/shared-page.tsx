import { useQuery } from "@tanstack/react-query";
import { Unlink } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { useLocationProperty } from "wouter/use-browser-location";
import { hasCode } from "../api/client.ts";
import type { SharedMeeting } from "../api/types.ts";
import { heldText } from "../meeting/held.ts";
import { MinutesBody } from "../minutes/minutes-body.tsx";
import { Playback } from "../playback/playback.ts";
import { LoadFailure, Loading } from "../shell/page-states.tsx";
import { useTitle } from "../shell/title.ts";
import { PeopleContext } from "../speakers/context.ts";
import { placeRows } from "../speakers/paragraphs.ts";
import { listPeople } from "../speakers/people.ts";
import { Strip } from "../strip/strip.tsx";
import { date, duration } from "../text/format.ts";
import { showRow } from "../transcript/row-element.ts";
import type { Line } from "../transcript/timeline.ts";
import { type LineSetting, TranscriptLine } from "../transcript/transcript-line.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Facts } from "../ui/facts.tsx";
import { sharedMeetingQuery, unlock } from "./api.ts";
import { PasswordForm } from "./password-form.tsx";

const NO_TIMELINE = { rows: [], speakers: [] };

/** For anybody who has the link. */
export function SharedPage(): ReactNode {
  // The token travels in the fragment, which reaches no log.
  const token = useLocationProperty(() => location.hash.slice(1));
  return <Link key={token} token={token} />;
}

function Link({ token }: { token: string }): ReactNode {
  const { t } = useTranslation();
  const [pass, setPass] = useState<string | null>(null);
  const { data, error, refetch } = useQuery({
    ...sharedMeetingQuery(token, pass),
    // Asking again would take the form away from somebody who is back with the password.
    enabled: ({ state }) => !hasCode(state.error, "password_required"),
  });
  if (hasCode(error, "not_found")) {
    const [title, body] = [t("sharing.goneTitle"), t("sharing.goneBody")];
    return <EmptyState heading="h1" icon={Unlink} title={title} body={body} />;
  }
  if (hasCode(error, "password_required")) {
    const tryPassword = (password: string): Promise<void> =>
      unlock(token, password).then(setPass, (refusal) => {
        if (!hasCode(refusal, "not_found")) throw refusal;
        void refetch();
      });
    return <PasswordForm action={tryPassword} />;
  }
  if (data) return <Meeting meeting={data} />;
  return error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />;
}

function Meeting({ meeting }: { meeting: SharedMeeting }): ReactNode {
  const { t, i18n } = useTranslation();
  const { minutes, timeline } = meeting;
  const { rows, speakers } = timeline ?? NO_TIMELINE;
  const people = useMemo(() => listPeople(speakers, rows), [speakers, rows]);
  const places = placeRows(rows, people, meeting.state !== "done", t);
  const title = meeting.title || t("common.untitled");
  const [playback] = useState(() => new Playback());
  useTitle("page", title);

  // biome-ignore lint/correctness/useExhaustiveDependencies: lines are drawn again in a new language
  const setting = useMemo((): LineSetting => {
    const labels = { play: "", speech: "", note: "", speaker: "" };
    return { meetingId: "", i18n, labels, spoken: undefined, editable: false, playFrom: undefined };
  }, [i18n, t]);
  const goTo = (line: Line): void => showRow(line.id);
  const facts = [
    meeting.dated
      ? heldText(meeting, i18n.language)
      : t("meeting.importedOn", { date: date(meeting.held_at, i18n.language) }),
    timeline !== null && duration(timeline.totals.duration_ms, i18n.language),
    t("sharing.readOnly"),
  ];
  return (
    <PeopleContext value={people}>
      <div className="narrow-page shared-page">
        <div>
          <h1>{title}</h1>
          <Facts facts={facts} />
        </div>
        {timeline && (
          <Strip
            rows={rows}
            notes={[]}
            durationMs={timeline.totals.duration_ms}
            playback={playback}
            editable={false}
            onJump={goTo}
          />
        )}
        {/* Minutes alone have no control, and a keyboard needs a stop to scroll from. */}
        <section
          className="minutes card"
          aria-labelledby="minutes-title"
          tabIndex={timeline ? undefined : 0}
        >
          <div className="minutes-heading">
            <h2 id="minutes-title">{t("minutes.title")}</h2>
            {minutes && <span className="tag">{t(`minutes.sources.${minutes.source}`)}</span>}
          </div>
          {minutes ? (
            <MinutesBody minutes={minutes} rows={rows} onCite={goTo} />
          ) : (
            <p className="muted">{t("sharing.noMinutes")}</p>
          )}
          {!timeline && meeting.has_gaps && <p className="hint">{t("links.hasGaps")}</p>}
        </section>
        {timeline && (
          <section aria-labelledby="transcript-title">
            <h2 id="transcript-title">{t("transcript.title")}</h2>
            {rows.length === 0 && <p className="muted">{t("transcript.empty")}</p>}
            <ol>
              {rows.map((row) => (
                <TranscriptLine key={row.id} line={row} setting={setting} {...places.get(row.id)} />
              ))}
            </ol>
          </section>
        )}
      </div>
    </PeopleContext>
  );
}
