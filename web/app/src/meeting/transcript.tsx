import { ArrowDown } from "lucide-react";
import { memo, type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Row } from "../api/types.ts";
import { clock } from "../text/format.ts";
import { Button } from "../ui/button.tsx";
import { isGap, rowText } from "./row-text.ts";
import { inBlocks } from "./timeline.ts";
import { useFollow } from "./use-follow.ts";

interface Props {
  rows: readonly Row[];
  live: boolean;
  placeholder: string;
  /** The language spoken, for screen readers and line breaking. */
  language: string | null | undefined;
  children: ReactNode;
}

const ROW_HEIGHT_GUESS_PX = 48;

/**
 * Every row is in the document, so find, select-all and screen readers reach all of it. It stays
 * smooth because React skips blocks that did not change, and the browser those that are off screen.
 */
export function Transcript({ rows, live, placeholder, language, children }: Props): ReactNode {
  const { t } = useTranslation();
  const blocks = useMemo(() => inBlocks(rows), [rows]);
  const { contentRef, endRef, following, follow } = useFollow(live);
  const spoken = language && language !== "auto" ? language : undefined;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className="transcript" aria-labelledby="transcript-title" tabIndex={0}>
      <div ref={contentRef}>
        <h2 id="transcript-title">{t("transcript.title")}</h2>
        {rows.length === 0 && <p className="muted">{placeholder}</p>}
        {blocks.map((block) => (
          <Block key={block.index} rows={block.rows} spoken={spoken} />
        ))}
        {children}
      </div>
      {live && !following && rows.length > 0 && (
        <Button className="floating" icon={ArrowDown} onClick={follow}>
          {t("transcript.latest")}
        </Button>
      )}
      <div ref={endRef} className="transcript-end" />
    </section>
  );
}

/** Brings a row into view and marks it, for the eye and for a screen reader. */
export function showRow(rowId: string): void {
  const element = document.getElementById(`row-${rowId}`);
  if (!element) return;
  element.tabIndex = -1;
  element.addEventListener("blur", () => element.removeAttribute("tabindex"), { once: true });
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: "center" });
}

interface BlockProps {
  rows: readonly Row[];
  spoken: string | undefined;
}

const Block = memo(function Block({ rows, spoken }: BlockProps): ReactNode {
  const { i18n } = useTranslation();
  return (
    <ol style={{ containIntrinsicBlockSize: `auto ${rows.length * ROW_HEIGHT_GUESS_PX}px` }}>
      {rows.map((row) => (
        <li
          key={row.id}
          id={`row-${row.id}`}
          className={`row ${row.kind} ${isGap(row) ? "gap" : ""}`}
        >
          <span className="figure">{clock(row.start_ms)}</span>
          <p lang={row.kind === "speech" ? spoken : undefined}>{rowText(row, i18n)}</p>
        </li>
      ))}
    </ol>
  );
}, sameBlock);

function sameBlock(a: BlockProps, b: BlockProps): boolean {
  const sameRows = a.rows.length === b.rows.length && a.rows.every((row, i) => row === b.rows[i]);
  return sameRows && a.spoken === b.spoken;
}
