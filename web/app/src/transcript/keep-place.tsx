import { Component, type ReactNode } from "react";
import { focusedRowId, rowElement } from "./row-element.ts";
import type { Line } from "./timeline.ts";

interface Props {
  lines: readonly Line[];
  children: ReactNode;
}

interface Place {
  /** The line that the reader has scrolled to, and how far down the window it is. */
  readonly read: { line: Line; topPx: number } | undefined;
  readonly focused: Line | undefined;
}

/**
 * Keeps the reader's place and focus when a new transcript takes the old one's place. A browser
 * holds on to an element for that, and all of them go. Only a class can measure just before.
 */
export class KeepPlace extends Component<Props> {
  override getSnapshotBeforeUpdate({ lines: before }: Props): Place | null {
    if (before === this.props.lines) return null;
    const ids = new Set(this.props.lines.map(({ id }) => id));
    const focusedId = focusedRowId();
    const focused = before.find(({ id, kind }) => id === focusedId && kind !== "note");
    const spoken = before.filter(({ kind }) => kind === "speech");
    // Not all of them go: a row that is being corrected stays.
    const isReplaced = 2 * spoken.filter(({ id }) => !ids.has(id)).length > spoken.length;
    const line = isReplaced ? lineBeingRead(spoken, focused) : undefined;
    return { read: line && { line, topPx: topOf(line) }, focused };
  }

  override componentDidUpdate(_props: Props, _state: unknown, place: Place | null): void {
    if (!place) return;
    const { read, focused } = place;
    const now = read && successor(read.line, this.props.lines);
    if (read && now) scrollerOf(now)?.scrollBy(0, topOf(now) - read.topPx);
    if (!focused || rowElement(focused.id)) return;
    const next = successor(focused, this.props.lines);
    if (next) rowElement(next.id)?.focus({ preventScroll: true });
  }

  override render(): ReactNode {
    return this.props.children;
  }
}

/** The focused line if it is in view, or else the topmost one once the first has scrolled away. */
function lineBeingRead(lines: readonly Line[], focused: Line | undefined): Line | undefined {
  const pane = lines[0] && scrollerOf(lines[0])?.getBoundingClientRect();
  if (!pane) return undefined;
  if (focused && topOf(focused) >= pane.top && topOf(focused) < pane.bottom) return focused;
  const topmost = lines.find((line) => {
    const row = rowElement(line.id);
    // Measuring a row would have the browser lay out its block, which it skips while off screen.
    return [row?.parentElement, row].every(
      (it) => it && it.getBoundingClientRect().bottom > pane.top,
    );
  });
  return topmost === lines[0] ? undefined : topmost;
}

function successor(line: Line, lines: readonly Line[]): Line | undefined {
  const distance = ({ start_ms }: Line): number => Math.abs(start_ms - line.start_ms);
  const spoken = lines.filter(({ kind }) => kind === "speech");
  return (
    lines.find(({ id }) => id === line.id) ?? spoken.sort((a, b) => distance(a) - distance(b))[0]
  );
}

function topOf(line: Line): number {
  return rowElement(line.id)?.getBoundingClientRect().top ?? 0;
}

/** Which element scrolls depends on the window's width. */
function scrollerOf(line: Line): Element | null | undefined {
  const pane = rowElement(line.id)?.closest(".transcript");
  return pane && getComputedStyle(pane).overflowY === "auto" ? pane : pane?.closest("main");
}
