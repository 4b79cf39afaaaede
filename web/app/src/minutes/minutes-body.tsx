import { CalendarDays, EarOff, UserRound } from "lucide-react";
import { Fragment, type ReactNode, useId, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { MeetingMinutes, MinutesItem, Row } from "../api/types.ts";
import { Attendees } from "../speakers/attendees.tsx";
import { rowText } from "../transcript/row-text.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { Citation, type Cite } from "./citation.tsx";
import { deadline } from "./deadline.ts";
import { Doubt, type Settle } from "./doubt.tsx";
import { byTopic, LISTS } from "./draft.ts";
import { ownerName } from "./owner-name.ts";

interface Props {
  minutes: MeetingMinutes;
  rows: readonly Row[];
  onCite: Cite;
  /** Without it the boxes only show what was done. */
  onTick?(index: number, done: boolean): void;
  onSettle?: Settle;
}

export function isEmpty(minutes: MeetingMinutes): boolean {
  return minutes.summary.length === 0 && LISTS.every((list) => minutes[list].length === 0);
}

export function MinutesBody({ minutes, rows, onCite, onTick, onSettle }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const byId = useMemo(() => new Map(rows.map((row) => [row.id, row])), [rows]);

  // Transcribing again can take away a row that is cited.
  const citations = (item: MinutesItem): ReactNode =>
    [...new Set(item.rows)]
      .flatMap((id) => byId.get(id) ?? [])
      .map((row) => <Citation key={row.id} line={row} onCite={onCite} />);
  const bullets = (items: readonly MinutesItem[]): ReactNode => (
    <ul>
      {items.map((item, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: within a revision an item is its place
        <li key={index}>
          {item.superseded ? (
            <>
              <strong>{t("minutes.superseded")}:</strong> <s>{item.text}</s>
            </>
          ) : (
            item.text
          )}{" "}
          {citations(item)}
          <Doubt item={item} onSettle={onSettle} />
        </li>
      ))}
    </ul>
  );
  const gaps = (title: string, list: Row[]): ReactNode =>
    list.length > 0 && (
      <Part gap title={title}>
        <ul>
          {list.map((row) => (
            <li key={row.id}>
              {rowText(row, i18n)} <Citation line={row} onCite={onCite} />
            </li>
          ))}
        </ul>
      </Part>
    );

  const { title, summary, decisions, actions, questions, source } = minutes;
  const none = t(source === "edited" ? "minutes.noneEdited" : "minutes.none");
  return (
    <>
      {minutes.nothing_heard && isEmpty(minutes) ? (
        <EmptyState
          heading="h3"
          icon={EarOff}
          title={t("minutes.nothingHeardTitle")}
          body={t("minutes.nothingHeardBody")}
        />
      ) : (
        <>
          {title && <p className="minutes-name">{title}</p>}
          <Attendees />
          <Part title={t("minutes.summary")} none={summary.length === 0 && none}>
            {byTopic(summary).map(({ key, name, items }, index) => (
              <Fragment key={key}>
                {(name || index > 0) && <h4>{name || t("minutes.otherPoints")}</h4>}
                {bullets(items)}
              </Fragment>
            ))}
          </Part>
          <Part title={t("minutes.decisions")} none={decisions.length === 0 && none}>
            {bullets(decisions)}
          </Part>
          <Part title={t("minutes.actions")} none={actions.length === 0 && none}>
            <ul className="actions">
              {actions.map((item, index) => (
                <Action
                  // biome-ignore lint/suspicious/noArrayIndexKey: within a revision an item is its place
                  key={index}
                  item={item}
                  onSettle={onSettle}
                  onTick={onTick && ((done) => onTick(index, done))}
                >
                  {citations(item)}
                </Action>
              ))}
            </ul>
          </Part>
          {questions.length > 0 && <Part title={t("minutes.questions")}>{bullets(questions)}</Part>}
        </>
      )}
      {gaps(t("minutes.missing"), minutes.unrecorded)}
      {gaps(t("minutes.untranscribed"), minutes.untranscribed)}
    </>
  );
}

interface PartProps {
  title: string;
  /** Said in place of the items. */
  none?: string | false;
  gap?: boolean;
  children: ReactNode;
}

export function Part({ title, none, gap, children }: PartProps): ReactNode {
  return (
    <section className={gap ? "minutes-part gap" : "minutes-part"} aria-label={title}>
      <h3>{title}</h3>
      {none ? <p className="hint">{none}</p> : children}
    </section>
  );
}

interface ActionProps {
  item: MinutesItem;
  onTick: ((done: boolean) => void) | undefined;
  onSettle?: Settle;
  /** Follows the text. */
  children: ReactNode;
  /** Follows the owner and the date. */
  below?: ReactNode;
  /** Away from its meeting, a bare "tomorrow" would read as the reader's own. */
  quotesDeadline?: boolean;
}

export function Action({
  item,
  onTick,
  onSettle,
  children,
  below,
  quotesDeadline,
}: ActionProps): ReactNode {
  const { t, i18n } = useTranslation();
  const { text, done } = item;
  const owner = ownerName(item, t);
  const due = deadline(item, i18n.language, quotesDeadline);
  const id = useId();
  return (
    <li>
      <label className="tick">
        <input
          type="checkbox"
          aria-labelledby={id}
          checked={done ?? false}
          disabled={!onTick}
          onChange={(event) => onTick?.(event.target.checked)}
        />
      </label>
      <div>
        <span id={id} className={done ? "done" : undefined}>
          {text}
        </span>{" "}
        {children}
        {(owner || due) && (
          <p className="hint action-facts">
            {owner && (
              <span>
                <UserRound role="img" aria-label={t("minutes.owner")} />
                {owner}
              </span>
            )}
            {due && (
              <span>
                <CalendarDays role="img" aria-label={t("minutes.due")} />
                {due}
              </span>
            )}
          </p>
        )}
        {below}
        <Doubt item={item} onSettle={onSettle} />
      </div>
    </li>
  );
}
