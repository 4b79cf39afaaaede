import type { FullResult, Reporter, TestCase, TestResult } from "@playwright/test/reporter";
import type { Trial } from "./audit.ts";

const HEADINGS = ["Fault", "Trials", "Lost", "Lost from the outbox", "Doubled", "Stray", "Result"];
const COLUMNS = ["lostMs", "lostFromOutboxMs", "doubledMs", "strayMs"] as const;

/** Prints each fault's worst trial, as a Markdown table. The scenarios assert the targets. */
export default class FaultTable implements Reporter {
  readonly #faults = new Map<string, { trials: Trial[]; failed: boolean }>();

  onTestEnd(test: TestCase, result: TestResult): void {
    const body = result.attachments.find(({ name }) => name === "trial")?.body;
    const trial: Trial | undefined = body && JSON.parse(body.toString());
    const failed = result.status !== "passed";
    if (!trial && !failed) return;
    // A scenario that failed before its audit has a row too.
    const name = trial?.fault ?? test.title;
    const before = this.#faults.get(name) ?? { trials: [], failed: false };
    const trials = trial ? [...before.trials, trial] : before.trials;
    this.#faults.set(name, { trials, failed: failed || before.failed });
  }

  onEnd({ status }: FullResult): void {
    const rows = [...this.#faults]
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([name, { trials, failed }]) => [
        name,
        String(trials.length),
        ...COLUMNS.map((column) => worst(trials.map((trial) => trial[column]))),
        failed ? "FAILED" : "ok",
      ]);
    const widths = HEADINGS.map((heading, column) =>
      Math.max(heading.length, ...rows.map((row) => row[column]?.length ?? 0)),
    );
    const line = (cells: string[]): string =>
      `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`;
    const table = [HEADINGS, widths.map((width) => "-".repeat(width)), ...rows].map(line);
    console.log(`\nMilliseconds of captured audio, in the worst trial:\n\n${table.join("\n")}\n`);
    console.log(status === "passed" ? "Every target is met." : "Some scenarios did not pass.");
  }
}

function worst(values: number[]): string {
  return values.length > 0 ? String(Math.max(...values)) : "-";
}
