/** Finds a text among words that may be spelled or spaced differently, by edit distance. */

export interface SpokenWord {
  readonly letters: string;
  /** A guess, from the word's place in its row. */
  readonly atMs: number;
}

/** The fewest edits for a run of words that ends here, and the index of its first word. */
interface Cell {
  readonly edits: number;
  readonly start: number;
}

const IMPOSSIBLE: Cell = { edits: Number.POSITIVE_INFINITY, start: 0 };

/**
 * The run of words that the fewest edits turn into `text`, or none if half of it would change. Of
 * equal runs, it is the one that starts nearest to `startMs`.
 */
export function closestRun<Word extends SpokenWord>(
  text: string,
  words: readonly Word[],
  startMs: number,
): Word[] {
  const wanted = lettersOf(text).split("");
  const runs: (Cell & { end: number })[] = [];
  // A cell for each beginning of `wanted`.
  let column: Cell[] = [];
  words.forEach((word, index) => {
    column = Array.from({ length: wanted.length + 1 }, (_, edits) =>
      cheapest(column[edits], { edits, start: index }),
    );
    for (const letter of word.letters.split("")) {
      const next: Cell[] = [];
      column.forEach((cell, at) => {
        const swapped = plus(column[at - 1], Number(wanted[at - 1] !== letter));
        next.push(cheapest(swapped, plus(next.at(-1), 1), plus(cell, 1)));
      });
      column = next;
    }
    runs.push({ ...cheapest(column.at(-1)), end: index + 1 });
  });
  const offMs = ({ start }: Cell): number => Math.abs((words[start]?.atMs ?? 0) - startMs);
  const [best] = runs.sort((a, b) => a.edits - b.edits || offMs(a) - offMs(b));
  return best && 2 * best.edits < wanted.length ? words.slice(best.start, best.end) : [];
}

export function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function plus(cell: Cell | undefined, edits: number): Cell {
  return cell ? { edits: cell.edits + edits, start: cell.start } : IMPOSSIBLE;
}

/** The first, of those that are equal. */
function cheapest(...cells: (Cell | undefined)[]): Cell {
  return cells.reduce<Cell>((a, b) => (b && b.edits < a.edits ? b : a), IMPOSSIBLE);
}
