import { ArrowDown } from "lucide-react";
import { memo, type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { useShownLines } from "../corrections/shown-lines.ts";
import { isInProgress, type MeetingView } from "../meeting/view.ts";
import { Button } from "../ui/button.tsx";
import { inBlocks, type Line } from "./timeline.ts";
import { type LineSetting, TranscriptLine } from "./transcript-line.tsx";
import { useFollow } from "./use-follow.ts";

interface Props {
  view: MeetingView;
  lines: readonly Line[];
  placeholder: string | false;
  /** Where there is audio to play. */
  playFrom: ((atMs: number) => void) | undefined;
  children: ReactNode;
}

const ROW_HEIGHT_GUESS_PX = 48;

/**
 * Every row is in the document, so find, select-all and screen readers reach all of it. It stays
 * smooth because React skips blocks that did not change, and the browser those that are off screen.
 */
export function Transcript({ view, lines, placeholder, playFrom, children }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const { shown, offerUndo } = useShownLines(view.id, lines, view.owned);
  const blocks = useMemo(() => inBlocks(shown), [shown]);
  const live = isInProgress(view.status);
  const { contentRef, endRef, following, follow } = useFollow(live);

  const { id: meetingId, owned: editable } = view;
  const language = view.server?.language;
  const spoken = language && language !== "auto" ? language : undefined;
  const setting = useMemo((): LineSetting => {
    const labels = {
      play: t("player.playFrom"),
      speech: t("correction.open"),
      note: t("notes.edit"),
    };
    return { meetingId, i18n, labels, spoken, editable, playFrom, offerUndo };
  }, [meetingId, t, i18n, spoken, editable, playFrom, offerUndo]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className="transcript" aria-labelledby="transcript-title" tabIndex={0}>
      <div ref={contentRef}>
        <h2 id="transcript-title">{t("transcript.title")}</h2>
        {placeholder && <p className="muted">{placeholder}</p>}
        {blocks.map((block) => (
          <Block key={block.index} lines={block.rows} setting={setting} />
        ))}
        {children}
      </div>
      {live && !following && lines.length > 0 && (
        <Button className="floating" icon={ArrowDown} onClick={follow}>
          {t("transcript.latest")}
        </Button>
      )}
      <div ref={endRef} className="transcript-end" />
    </section>
  );
}

export function rowElement(rowId: string): HTMLElement | null {
  return document.getElementById(`row-${rowId}`);
}

/** Brings a row into view and marks it, for the eye and for a screen reader. */
export function showRow(rowId: string): void {
  const element = rowElement(rowId);
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: "center" });
}

interface BlockProps {
  lines: readonly Line[];
  setting: LineSetting;
}

const Block = memo(function Block({ lines, setting }: BlockProps): ReactNode {
  return (
    <ol style={{ containIntrinsicBlockSize: `auto ${lines.length * ROW_HEIGHT_GUESS_PX}px` }}>
      {lines.map((line) => (
        <TranscriptLine key={line.id} line={line} setting={setting} />
      ))}
    </ol>
  );
}, sameBlock);

function sameBlock(a: BlockProps, b: BlockProps): boolean {
  const same = a.lines.length === b.lines.length && a.lines.every((line, i) => line === b.lines[i]);
  return same && a.setting === b.setting;
}
