/** The runs of rows that can be given to another speaker at once. */

import type { Row, SpeechRow } from "../api/types.ts";
import { paragraphOf } from "./paragraphs.ts";

/** As many as a list can offer. A longer run is given in parts. */
const LATER_ROWS = 200;

export interface Runs {
  readonly row: SpeechRow | undefined;
  readonly paragraph: readonly SpeechRow[];
  /** The rows at which a run that begins with `row` can end. */
  readonly later: readonly SpeechRow[];
}

export function offerRuns(rows: readonly Row[], rowId: string): Runs {
  const spoken = rows.filter((row) => row.kind === "speech");
  const index = spoken.findIndex(({ id }) => id === rowId);
  const later = index < 0 ? [] : spoken.slice(index + 1, index + 1 + LATER_ROWS);
  return { row: spoken[index], paragraph: paragraphOf(rows, rowId), later };
}

/** `scope` is "paragraph", or the id of the run's last row. */
export function rowsOf({ row, paragraph, later }: Runs, scope: string): readonly SpeechRow[] {
  if (scope === "paragraph") return paragraph;
  return row ? [row, ...later.slice(0, later.findIndex(({ id }) => id === scope) + 1)] : [];
}
