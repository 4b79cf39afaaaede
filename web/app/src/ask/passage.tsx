import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Asked, Passage } from "../api/types.ts";
import { Marked } from "../search/marked.tsx";

/** Of a passage with many short turns, the best one is shown with this many before and after. */
const TURNS_BEFORE = 1;
const TURNS_AFTER = 2;

const KINDS = {
  decision: "ask.decision",
  action: "ask.action",
  minutes: "minutes.title",
  note: "notes.note",
} as const;

export function passageKey({ meeting_id, kind, rows, note_id, text }: Passage): string {
  return [meeting_id, kind, rows, note_id, text].join();
}

export function PassageText({ passage, whole }: { passage: Passage; whole?: boolean }): ReactNode {
  const { t } = useTranslation();
  const { kind, lines, row_id, superseded, unverified, done } = passage;
  const best = lines.findIndex((line) => line.row_id === row_id);
  const turns = whole
    ? lines
    : lines.slice(Math.max(0, best - TURNS_BEFORE), best + TURNS_AFTER + 1);
  const tag = kind === "speech" || kind === "title" ? undefined : KINDS[kind];
  return (
    <div className="passage-text">
      {turns.map(({ row_id: id, speaker, parts }, index) => (
        <p key={id}>
          {index === 0 && tag && <span className="tag">{t(tag)}</span>}
          {index === 0 && superseded && <span className="tag">{t("minutes.superseded")}</span>}
          {unverified && <span className="tag">{t("minutes.unverified")}</span>}
          {done && <span className="tag">{t("ask.done")}</span>}
          {speaker && speaker !== turns[index - 1]?.speaker && (
            <span className="hit-speaker">{speaker} </span>
          )}
          <Marked parts={parts} />
        </p>
      ))}
    </div>
  );
}

/** Says why passages may have been missed. */
export function PassagesHint({ found }: { found: Asked }): ReactNode {
  const { t } = useTranslation();
  if (found.meaning !== "on") return <p className="hint">{t(`ask.meaning.${found.meaning}`)}</p>;
  return found.indexing > 0 && <p className="hint">{t("ask.indexing")}</p>;
}
