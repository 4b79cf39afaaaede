/** From `start` up to, but not including, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** An immutable set of integers, as the fewest spans, in order. */
export class Spans {
  static readonly NONE = new Spans([]);

  readonly parts: readonly Span[];

  constructor(spans: readonly Span[]) {
    const parts: Span[] = [];
    for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
      if (end <= start) continue;
      const last = parts.at(-1);
      if (!last || last.end < start) parts.push({ start, end });
      else parts[parts.length - 1] = { start: last.start, end: Math.max(last.end, end) };
    }
    this.parts = parts;
  }

  static of(start: number, end: number): Spans {
    return new Spans([{ start, end }]);
  }

  static union(sets: Iterable<Spans>): Spans {
    return new Spans([...sets].flatMap((set) => set.parts));
  }

  get size(): number {
    return this.parts.reduce((sum, { start, end }) => sum + end - start, 0);
  }

  get isEmpty(): boolean {
    return this.parts.length === 0;
  }

  plus(other: Spans): Spans {
    return Spans.union([this, other]);
  }

  minus(other: Spans): Spans {
    const left: Span[] = [];
    for (let { start, end } of this.parts) {
      for (const cut of other.parts) {
        if (cut.end <= start || cut.start >= end) continue;
        left.push({ start, end: cut.start });
        start = cut.end;
      }
      left.push({ start, end });
    }
    return new Spans(left);
  }

  within(other: Spans): Spans {
    return this.minus(this.minus(other));
  }

  overlaps(start: number, end: number): boolean {
    return this.parts.some((part) => part.start < end && start < part.end);
  }

  toString(): string {
    return this.parts.map(({ start, end }) => `${start}..${end}`).join(", ") || "nothing";
  }
}
