import { ArrowDown } from "lucide-react";
import { memo, type ReactNode, use, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { useShownLines } from "../corrections/shown-lines.ts";
import { useMayEdit } from "../meeting/use-may-edit.ts";
import { isInProgress, type MeetingView } from "../meeting/view.ts";
import { OpenContext, PeopleContext } from "../speakers/context.ts";
import { type Place, placeRows } from "../speakers/paragraphs.ts";
import { Button } from "../ui/button.tsx";
import { KeepPlace } from "./keep-place.tsx";
import { inBlocks, type Line } from "./timeline.ts";
import { type LineSetting, TranscriptLine } from "./transcript-line.tsx";
import type { Follow } from "./use-follow.ts";

interface Props {
  view: MeetingView;
  lines: readonly Line[];
  follow: Follow;
  placeholder: string | false;
  /** A guess at the sentence that is being spoken. It is no part of the transcript. */
  provisional: string | undefined;
  /** Where there is audio to play. */
  playFrom: ((atMs: number) => void) | undefined;
  children: ReactNode;
}

const ROW_HEIGHT_GUESS_PX = 48;

/**
 * Every row is in the document, so find, select-all and screen readers reach all of it. It stays
 * smooth because React skips blocks that did not change, and the browser those that are off screen.
 */
export function Transcript(props: Props): ReactNode {
  const { view, lines, placeholder, provisional, playFrom, children } = props;
  const { t, i18n } = useTranslation();
  const editable = useMayEdit(view);
  const { shown, offerUndo } = useShownLines(view.id, lines, editable);
  const blocks = useMemo(() => inBlocks(shown), [shown]);
  const people = use(PeopleContext);
  const openSpeaker = use(OpenContext);
  const awaited = view.server?.labelling === "pending";
  const places = useMemo(() => placeRows(shown, people, awaited, t), [shown, people, awaited, t]);
  const live = isInProgress(view.status);
  const { contentRef, endRef, following, follow } = props.follow;

  const { id: meetingId, owned } = view;
  const language = view.server?.language;
  const spoken = language && language !== "auto" ? language : undefined;
  const setting = useMemo((): LineSetting => {
    const labels = {
      play: t("player.playFrom"),
      speech: t("correction.open"),
      note: t("notes.edit"),
      speaker: t("speakers.assign"),
    };
    return { meetingId, i18n, labels, spoken, editable, owned, playFrom, openSpeaker, offerUndo };
  }, [meetingId, t, i18n, spoken, editable, owned, playFrom, openSpeaker, offerUndo]);

  return (
    <div className="transcript">
      <div ref={contentRef}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
        <section aria-labelledby="transcript-title" tabIndex={0}>
          <h2 id="transcript-title">{t("transcript.title")}</h2>
          {placeholder && <p className="muted">{placeholder}</p>}
          <KeepPlace lines={shown}>
            {blocks.map((block) => (
              <Block key={block.index} lines={block.rows} places={places} setting={setting} />
            ))}
          </KeepPlace>
          {children}
        </section>
        {provisional && (
          <p className="provisional" lang={spoken} aria-hidden>
            {provisional}
          </p>
        )}
      </div>
      {live && !following && lines.length > 0 && (
        <Button className="floating" icon={ArrowDown} onClick={follow}>
          {t("transcript.latest")}
        </Button>
      )}
      <div ref={endRef} className="transcript-end" />
    </div>
  );
}

interface BlockProps {
  lines: readonly Line[];
  places: ReadonlyMap<string, Place>;
  setting: LineSetting;
}

const Block = memo(function Block({ lines, places, setting }: BlockProps): ReactNode {
  return (
    <ol style={{ containIntrinsicBlockSize: `auto ${lines.length * ROW_HEIGHT_GUESS_PX}px` }}>
      {lines.map((line) => (
        <TranscriptLine key={line.id} line={line} setting={setting} {...places.get(line.id)} />
      ))}
    </ol>
  );
}, sameBlock);

function sameBlock(a: BlockProps, b: BlockProps): boolean {
  if (a.setting !== b.setting || a.lines.length !== b.lines.length) return false;
  return a.lines.every((line, index) => {
    const [was, is] = [a.places.get(line.id), b.places.get(line.id)];
    const sameLabel = was?.name === is?.name && was?.guess === is?.guess;
    return line === b.lines[index] && sameLabel && was?.colour === is?.colour;
  });
}
