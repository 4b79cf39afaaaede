import { useQuery } from "@tanstack/react-query";
import { Mic } from "lucide-react";
import { type ReactNode, useEffect, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { CalendarEvent } from "../api/types.ts";
import { useRecorderState, useSession } from "../session/context.tsx";
import { dateAndTime } from "../text/format.ts";
import { Banner } from "../ui/banner.tsx";
import { Button } from "../ui/button.tsx";
import { Facts } from "../ui/facts.tsx";
import { isDue, nearest } from "./agenda.ts";
import { todayQuery } from "./api.ts";

const TICK_MS = 30_000;
const NAMES_SHOWN = 2;

interface Props {
  /** The name of the workspace that will see a recording, or null if nobody else will. */
  audience: string | null;
  busy: boolean;
  onRecord(event: CalendarEvent): void;
}

/** Today's events in the user's calendars. Without any, it shows nothing. */
export function TodayEvents({ audience, busy, onRecord }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const { user } = useSession();
  const id = useId();
  const now = useNow();
  const [showAll, setShowAll] = useState(false);
  const { events = [], calendars = [] } = useQuery(todayQuery(user.id, now)).data ?? {};
  const near = nearest(events, now);
  const broken = calendars.find(({ failure }) => failure);
  if (events.length === 0 && !broken) return null;

  return (
    <section className="today-events" aria-labelledby={id}>
      <h2 id={id} className="eyebrow">
        {t("calendar.today")}
      </h2>
      {broken?.failure && (
        <Banner
          tone="info"
          actions={
            <Link href="/account" className="text-link">
              {t("calendar.manage")}
            </Link>
          }
        >
          {t("calendar.stale", {
            name: broken.name || broken.host,
            date: dateAndTime(broken.read_at, i18n.language),
          })}{" "}
          {t(`error.feed_${broken.failure}`)}
        </Banner>
      )}
      {events.length > 0 && (
        <>
          <ul className="card rows">
            {(showAll ? events : near).map((event) => (
              <EventRow key={event.id} {...{ event, now, busy, onRecord }} />
            ))}
          </ul>
          <div className="today-foot">
            <p className="hint">
              {audience === null ? t("calendar.onlyMe") : t("calendar.audience", { audience })}
            </p>
            {near.length < events.length && (
              <Button tone="quiet" aria-expanded={showAll} onClick={() => setShowAll(!showAll)}>
                {showAll ? t("calendar.fewer") : t("calendar.all", { number: events.length })}
              </Button>
            )}
          </div>
        </>
      )}
    </section>
  );
}

type RowProps = Omit<Props, "audience"> & { event: CalendarEvent; now: number };

function EventRow({ event, now, busy, onRecord }: RowProps): ReactNode {
  const { t, i18n } = useTranslation();
  const id = useId();
  const onlyHere = useRecorderState(
    (state) => Object.values(state.meetings).find(({ eventId }) => eventId === event.id)?.id,
  );
  const meetingId = onlyHere ?? event.meeting_id;
  const title = event.title || t("calendar.untitled");
  const times = new Intl.DateTimeFormat(i18n.language, { timeStyle: "short" });
  const names = event.invitees.slice(0, NAMES_SHOWN).join(", ");
  const number = event.invitees.length - NAMES_SHOWN;
  const facts = [
    event.all_day ? t("calendar.allDay") : times.formatRange(event.starts_at, event.ends_at),
    event.private && !meetingId && t("calendar.private"),
    names !== "" && (number > 0 ? t("calendar.andOthers", { names, number }) : names),
  ];
  return (
    <li className="today-event">
      <div>
        <div className="today-event-title">{title}</div>
        <div id={id}>
          <Facts facts={facts} />
        </div>
      </div>
      {meetingId ? (
        <Link
          href={`/meetings/${meetingId}`}
          className="button quiet"
          aria-label={`${t("calendar.open")}: ${title}`}
        >
          {t("calendar.open")}
        </Link>
      ) : (
        <Button
          tone={isDue(event, now) ? "primary" : "plain"}
          icon={Mic}
          busy={busy}
          aria-label={`${t("calendar.record")}: ${title}`}
          aria-describedby={id}
          onClick={() => onRecord(event)}
        >
          {t("calendar.record")}
        </Button>
      )}
    </li>
  );
}

function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return now;
}
