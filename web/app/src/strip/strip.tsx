import { type MouseEvent, memo, type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import type { Row } from "../api/types.ts";
import type { NoteLine } from "../notes/note-lines.ts";
import type { Playback } from "../playback/playback.ts";
import { Playhead } from "../playback/player.tsx";
import { PeopleContext } from "../speakers/context.ts";
import { isConversation } from "../speakers/people.ts";
import { PeopleList } from "../speakers/people-list.tsx";
import { duration } from "../text/format.ts";
import { rowAt } from "../transcript/timeline.ts";
import { type Span, spans, totals, turns } from "./shape.ts";

const WIDTH = 1000;
const SPEAKER_COLUMNS = 400;
const GAPS = ["unrecorded", "damaged", "not_uploaded"] as const;
/** The layers from bottom to top. Where two devices overlap, speech thus covers a gap. */
const LAYERS = [...GAPS, "untranscribed", "unclear", "speech"] as const;
const LEGEND = ["speech", "unclear", "silence", "untranscribed", ...GAPS, "paused"] as const;

interface Props {
  rows: readonly Row[];
  notes: readonly NoteLine[];
  durationMs: number;
  playback: Playback;
  /** The reader may add people. */
  editable: boolean;
  onJump(row: Row, atMs: number): void;
}

/** The whole meeting at a glance. The legend says the same in words. */
export const Strip = memo(function Strip(props: Props): ReactNode {
  const { rows, notes, durationMs, playback, editable, onJump } = props;
  const people = use(PeopleContext);
  const bySpeaker = isConversation(people) ? turns(rows, durationMs, SPEAKER_COLUMNS) : undefined;
  const { t, i18n } = useTranslation();
  const sums = totals(rows, durationMs);
  const x = (ms: number): number => Math.round((ms / Math.max(durationMs, 1)) * WIDTH * 10) / 10;
  const path = (drawn: Span[] = []): string =>
    drawn
      .map(
        ([startMs, endMs]) =>
          `M${x(startMs)} 0H${Math.max(x(endMs), x(startMs) + 2)}V1H${x(startMs)}z`,
      )
      .join("");

  function jump({ clientX, currentTarget }: MouseEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    const atMs = ((clientX - left) / width) * durationMs;
    const row = rowAt(rows, atMs);
    if (row) onJump(row, atMs);
  }

  return (
    <section className={bySpeaker ? "strip by-speaker" : "strip"} aria-label={t("strip.label")}>
      <div className="strip-bar" aria-hidden="true" onClick={jump}>
        <svg viewBox={`0 0 ${WIDTH} 1`} preserveAspectRatio="none" aria-hidden="true">
          {LAYERS.map((kind) => (
            <path key={kind} className={kind} d={path(spans(rows, [kind], durationMs / WIDTH))} />
          ))}
          {bySpeaker &&
            people.map(({ id, colour }) => (
              <path key={id} className={`turns voice-${colour}`} d={path(bySpeaker.get(id))} />
            ))}
        </svg>
        {rows
          .filter((row) => row.kind === "pause")
          .map((row) => (
            <i
              key={row.id}
              className={row.cause}
              style={{ left: `${(x(row.start_ms) * 100) / WIDTH}%` }}
            />
          ))}
        {durationMs > 0 &&
          notes.map(({ id, start_ms }) => (
            <i
              key={id}
              className="note"
              style={{ left: `${Math.min(1, start_ms / durationMs) * 100}%` }}
            />
          ))}
        <Playhead playback={playback} durationMs={durationMs} />
      </div>
      <div className="strip-key">
        <PeopleList editable={editable} />
        <ul className="strip-legend">
          {LEGEND.filter((kind) => sums[kind] > 0).map((kind) => (
            <li key={kind} className={kind}>
              {t(`strip.${kind}`)}{" "}
              <span className="figure">{duration(sums[kind], i18n.language)}</span>
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
});
