import { EarOff } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { MeetingMinutes, Row } from "../api/types.ts";
import { clock } from "../text/format.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { rowText } from "./row-text.ts";

export type Cite = (rowId: string, from: HTMLElement) => void;

interface Props {
  minutes: MeetingMinutes;
  rows: readonly Row[];
  onCite: Cite;
}

const PARTS = ["summary", "decisions", "actions"] as const;

export function Minutes({ minutes, rows, onCite }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const byId = useMemo(() => new Map(rows.map((row) => [row.id, row])), [rows]);
  const gaps = (list: Row[]): Item[] =>
    list.map((row) => ({ text: rowText(row, i18n), cited: [row] }));
  const excerpts = (part: (typeof PARTS)[number]): Item[] =>
    minutes[part].map(({ text, rows }) => ({
      text,
      cited: rows.flatMap((id) => byId.get(id) ?? []),
    }));

  return (
    <section className="minutes card" aria-labelledby="minutes-title">
      <div className="minutes-heading">
        <h2 id="minutes-title">{t("minutes.title")}</h2>
        {!minutes.nothing_heard && <span className="tag">{t("minutes.excerpts")}</span>}
      </div>
      {minutes.nothing_heard ? (
        <EmptyState
          heading="h3"
          icon={EarOff}
          title={t("minutes.nothingHeardTitle")}
          body={t("minutes.nothingHeardBody")}
        />
      ) : (
        <>
          <p className="hint">{t("minutes.excerptsHint")}</p>
          {PARTS.map((part) => (
            <Part key={part} title={t(`minutes.${part}`)} items={excerpts(part)} onCite={onCite} />
          ))}
        </>
      )}
      {minutes.unrecorded.length > 0 && (
        <Part gap title={t("minutes.missing")} items={gaps(minutes.unrecorded)} onCite={onCite} />
      )}
      {minutes.untranscribed.length > 0 && (
        <Part
          gap
          title={t("minutes.untranscribed")}
          items={gaps(minutes.untranscribed)}
          onCite={onCite}
        />
      )}
    </section>
  );
}

interface Item {
  text: string;
  cited: Row[];
}

interface PartProps {
  title: string;
  items: Item[];
  gap?: boolean;
  onCite: Cite;
}

function Part({ title, items, gap, onCite }: PartProps): ReactNode {
  const { t } = useTranslation();
  return (
    <section className={gap ? "minutes-part gap" : "minutes-part"} aria-label={title}>
      <h3>{title}</h3>
      {items.length === 0 && <p className="hint">{t("minutes.none")}</p>}
      <ul>
        {items.map(({ text, cited }) => (
          <li key={`${cited[0]?.id} ${text}`}>
            {text}{" "}
            {cited.map((row) => (
              <button
                key={row.id}
                type="button"
                className="citation figure"
                aria-label={t("minutes.cite", { time: clock(row.start_ms) })}
                onClick={(event) => onCite(row.id, event.currentTarget)}
              >
                {clock(row.start_ms)}
              </button>
            ))}
          </li>
        ))}
      </ul>
    </section>
  );
}
