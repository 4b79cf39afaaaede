import { ListTodo, UsersRound } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { ListedMeeting } from "../api/types.ts";
import { localMoment } from "../meeting/held.ts";
import { StatusLabel } from "../meeting/status-label.tsx";
import type { MeetingView } from "../meeting/view.ts";
import { useSession } from "../session/context.tsx";
import { day, daysAgo, duration, percent, timeOfDay } from "../text/format.ts";
import { credits } from "../transfer/credits.ts";
import { Facts } from "../ui/facts.tsx";
import { useSignal } from "../ui/signal.ts";

const MOST_NAMES = 4;

/** Under a heading for each day. */
export function MeetingCards({ views }: { views: MeetingView[] }): ReactNode {
  const { t, i18n } = useTranslation();
  const days = new Map<string, MeetingView[]>();
  for (const view of views) {
    const at = localMoment(view.held);
    const recent = [t("list.today"), t("list.yesterday")][daysAgo(at, Date.now())];
    const name = recent ?? day(at, i18n.language);
    days.set(name, [...(days.get(name) ?? []), view]);
  }
  return [...days].map(([name, meetings]) => (
    <section key={name}>
      <h2 className="eyebrow">{name}</h2>
      <ul className="card rows">
        {meetings.map((view) => (
          <MeetingCard key={view.id} view={view} />
        ))}
      </ul>
    </section>
  ));
}

function MeetingCard({ view }: { view: MeetingView }): ReactNode {
  const { t, i18n } = useTranslation();
  const here = view.status === "recording_here";
  const upload = useSignal(useSession().importer.uploads)[view.id];
  const uploaded =
    upload && !upload.error
      ? t("import.uploaded", { percent: percent(upload.share, i18n.language) })
      : t("import.unfinished");
  const facts = [
    !view.held.held_on && timeOfDay(view.held.held_at, i18n.language),
    !here && view.durationMs > 0 && duration(view.durationMs, i18n.language),
    view.status === "importing" && uploaded,
    ...credits(view.server, t),
    view.private && t("sharing.private"),
    view.onlyHere ? t("list.onlyHere") : view.waiting && !here && t("list.waiting"),
  ];
  return (
    <li>
      <Link href={`/meetings/${view.id}`} className="meeting-card">
        <div>
          <div className="meeting-card-title">{view.title || t("common.untitled")}</div>
          <Facts facts={facts} />
          {view.server && <Contents meeting={view.server} />}
        </div>
        {view.status !== "done" && <StatusLabel status={view.status} />}
      </Link>
    </li>
  );
}

function Contents({ meeting: { preview, tags } }: { meeting: ListedMeeting }): ReactNode {
  const { t } = useTranslation();
  const { attendees = [], open_actions: openCount = 0, first_line: firstLine } = preview ?? {};
  const names = attendees.slice(0, MOST_NAMES).join(", ");
  const otherCount = attendees.length - MOST_NAMES;
  return (
    <>
      {firstLine && <p className="meeting-card-line">{firstLine}</p>}
      <div className="meeting-card-marks hint">
        {names && (
          <span>
            <UsersRound role="img" aria-label={t("speakers.attendees")} />
            {otherCount > 0 ? t("list.andOthers", { names, number: otherCount }) : names}
          </span>
        )}
        {openCount > 0 && (
          <span>
            <ListTodo aria-hidden />
            {t("list.openActions", { number: openCount })}
          </span>
        )}
        {tags.map((tag) => (
          <span key={tag} className="tag">
            {tag}
          </span>
        ))}
      </div>
    </>
  );
}
