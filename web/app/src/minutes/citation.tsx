import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { clock } from "../text/format.ts";
import type { Line } from "../transcript/timeline.ts";

export type Cite = (line: Line, from: HTMLElement) => void;

export function Citation({ line, onCite }: { line: Line; onCite: Cite }): ReactNode {
  const { t } = useTranslation();
  const time = clock(line.start_ms);
  return (
    <button
      type="button"
      className="citation figure"
      aria-label={t("minutes.cite", { time })}
      onClick={(event) => onCite(line, event.currentTarget)}
    >
      {time}
    </button>
  );
}
