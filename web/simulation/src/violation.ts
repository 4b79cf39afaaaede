/** What the simulation holds Ieum to. docs/simulation.md spells each out. */
export type Rule =
  | "kept"
  | "crash-cost"
  | "set-aside"
  | "intact"
  | "transcribed"
  | "read-again"
  | "unclear"
  | "no-words"
  | "made-up"
  | "corrections"
  | "deleted"
  | "once"
  | "own-track"
  | "real-time"
  | "accounted"
  | "cause"
  | "changes"
  | "ending"
  | "lease"
  | "goes-on"
  | "drains"
  | "answers";

export class Violation extends Error {
  readonly rule: Rule;

  constructor(rule: Rule, detail: string) {
    super(`${rule}: ${detail}`);
    this.rule = rule;
  }
}

export function ensure(holds: unknown, rule: Rule, detail: () => string): asserts holds {
  if (!holds) throw new Violation(rule, detail());
}

export function ensureSame(actual: unknown, expected: unknown, rule: Rule, what: string): void {
  const [is, shouldBe] = [JSON.stringify(actual), JSON.stringify(expected)];
  ensure(is === shouldBe, rule, () => `${what} is ${is}, and should be ${shouldBe}`);
}
