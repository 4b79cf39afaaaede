import { type MouseEvent, memo, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Row } from "../api/types.ts";
import type { NoteLine } from "../notes/note-lines.ts";
import type { Playback } from "../playback/playback.ts";
import { Playhead } from "../playback/player.tsx";
import { duration } from "../text/format.ts";
import { rowAt } from "../transcript/timeline.ts";
import { type Mark, spans, totals } from "./shape.ts";

const WIDTH = 1000;
/** The layers from bottom to top. Where two devices overlap, speech thus covers a gap. */
const LAYERS = ["unrecorded", "untranscribed", "unclear", "speech"] as const;
const LEGEND = ["speech", "unclear", "silence", "untranscribed", "unrecorded", "paused"] as const;

interface Props {
  rows: readonly Row[];
  notes: readonly NoteLine[];
  durationMs: number;
  playback: Playback;
  onJump(row: Row, atMs: number): void;
}

/** The whole meeting at a glance. The legend says the same in words. */
export const Strip = memo(function Strip(props: Props): ReactNode {
  const { rows, notes, durationMs, playback, onJump } = props;
  const { t, i18n } = useTranslation();
  const sums = totals(rows, durationMs);
  const x = (ms: number): number => Math.round((ms / Math.max(durationMs, 1)) * WIDTH * 10) / 10;
  const layer = (kind: Mark): string =>
    spans(rows, [kind], durationMs / WIDTH)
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
    <section className="strip" aria-label={t("strip.label")}>
      <div className="strip-bar" aria-hidden="true" onClick={jump}>
        <svg viewBox={`0 0 ${WIDTH} 1`} preserveAspectRatio="none" aria-hidden="true">
          {LAYERS.map((kind) => (
            <path key={kind} className={kind} d={layer(kind)} />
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
      <ul className="strip-legend">
        {LEGEND.filter((kind) => sums[kind] > 0).map((kind) => (
          <li key={kind} className={kind}>
            {t(`strip.${kind}`)}{" "}
            <span className="figure">{duration(sums[kind], i18n.language)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
});
