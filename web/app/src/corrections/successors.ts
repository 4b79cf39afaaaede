/** Where a correction goes when a new transcript has taken its row's place, with other borders. */

import type { Row } from "../api/types.ts";
import type { Line } from "../transcript/timeline.ts";
import { isUnclear } from "../unclear/rows.ts";
import { closestRun, lettersOf, type SpokenWord } from "./closest-run.ts";

/** A new row, whose text is `before + taken + after`. The correction replaces `taken`. */
export interface Successor {
  readonly row: Row;
  readonly before: string;
  readonly taken: string;
  readonly after: string;
}

interface Word extends SpokenWord {
  readonly row: Row;
  /** Where it is in the row's text, with the punctuation and space that follow it. */
  readonly from: number;
  readonly to: number;
}

/** Two readings of the same audio draw a sentence's borders this far apart. */
const BORDER_SLACK_MS = 500;
/** So many words fit in that time. */
const BORDER_WORDS = 2;

/** The rows that have the audio of `old`. */
export function rowsAt(old: Line, lines: readonly Line[]): Row[] {
  if (old.kind === "note") return [];
  const voiced = lines.filter((line) => line.kind === "speech" || isUnclear(line));
  return voiced.filter((row) => sharesTime(row, old));
}

/** Finds the words that belong to `old` in the rows that have its audio. */
export function successorsOf(old: Row, typed: string, rows: readonly Row[]): Successor[] {
  const words = rows.flatMap(wordsOf);
  const own = ownWords(old, typed, words);
  const places = own.map((word) => words.indexOf(word));
  const taken = words.slice(Math.min(...places), Math.max(...places) + 1);

  return rows.flatMap((row) => {
    const text = textOf(row);
    const startsAlike = row.start_ms >= old.start_ms - BORDER_SLACK_MS;
    const endsAlike = row.end_ms <= old.end_ms + BORDER_SLACK_MS;
    // Writing in an unclear row gives its audio up, so what was typed must be for all of it.
    if (text === "")
      return startsAlike && endsAlike ? { row, before: "", taken: "", after: "" } : [];
    const inRow = taken.filter((word) => word.row === row);
    const [first, last] = [inRow[0], inRow.at(-1)];
    const all = words.filter((word) => word.row === row);
    if (!first || !last) {
      const isMisheard = startsAlike && endsAlike && all.length <= BORDER_WORDS;
      return isMisheard ? { row, before: "", taken: text, after: "" } : [];
    }
    const from = startsAlike && all.indexOf(first) <= BORDER_WORDS ? 0 : first.from;
    const to = endsAlike && all.reverse().indexOf(last) <= BORDER_WORDS ? text.length : last.to;
    const middle = text.slice(from, to).trimEnd();
    const after = text.slice(from + middle.length);
    return { row, before: text.slice(0, from), taken: middle, after };
  });
}

/**
 * Each successor's text with the correction, which goes to the one that gives up the most. That one
 * comes first, so that no word is missing if saving is cut short.
 */
export function rewrite(
  successors: readonly Successor[],
  typed: string,
): { row: Row; text: string }[] {
  return successors
    .toSorted((a, b) => b.taken.length - a.taken.length)
    .map(({ row, before, after }, index) => {
      const middle = index === 0 ? typed : "";
      return { row, text: (before + middle + (middle ? after : after.trimStart())).trim() };
    });
}

/** Empty for a row that has no words yet. */
export function textOf(line: Line): string {
  return "text" in line ? line.text : "";
}

/** Whether two rows are of the same speech, rather than neighbours whose borders differ. */
function sharesTime(a: Row, b: Row): boolean {
  const sharedMs = Math.min(a.end_ms, b.end_ms) - Math.max(a.start_ms, b.start_ms);
  const shorterMs = Math.min(a.end_ms - a.start_ms, b.end_ms - b.start_ms);
  return sharedMs > BORDER_SLACK_MS || 2 * sharedMs > shorterMs;
}

/** The words that read like the old row or, failing that, were spoken at its time. */
function ownWords(old: Row, typed: string, words: readonly Word[]): Word[] {
  const likeOld = closestRun(textOf(old), words, old.start_ms);
  // What was typed may have words that the old row missed and the new ones have.
  const likeTyped = closestRun(typed, words, old.start_ms);
  const inTime = words.filter(({ atMs }) => old.start_ms <= atMs && atMs <= old.end_ms);
  const own = likeOld.length > 0 ? likeOld : inTime;
  if (!likeTyped.some((word) => own.includes(word))) return own;
  return [...likeOld, ...likeTyped];
}

function wordsOf(row: Row): Word[] {
  const text = textOf(row);
  // Chinese and Japanese have no spaces, so each of their characters counts as a word.
  const unspaced = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}";
  const word = new RegExp(`[${unspaced}]\\p{P}*\\s*|[^\\s${unspaced}]+\\s*`, "gu");
  const msPerLetter = (row.end_ms - row.start_ms) / text.length;
  return [...text.matchAll(word)].map(({ 0: found, index }) => ({
    row,
    from: index,
    to: index + found.length,
    atMs: row.start_ms + msPerLetter * (index + found.length / 2),
    letters: lettersOf(found),
  }));
}
