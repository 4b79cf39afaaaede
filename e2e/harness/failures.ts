import { basename } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Reporter, TestCase, TestResult } from "@playwright/test/reporter";

const LONGEST_REASON = 240;

/** Ends a run with one line for each failure, since a CI service may keep only the end of a log. */
export default class Failures implements Reporter {
  readonly #lines: string[] = [];

  onTestEnd(test: TestCase, { error, status }: TestResult): void {
    if (status === test.expectedStatus) return;
    const file = basename(test.location.file);
    const line = error?.stack?.split(`${file}:`)[1]?.split(":")[0] ?? test.location.line;
    const reason = stripVTControlCharacters(error?.message ?? status).replaceAll(/\s+/g, " ");
    this.#lines.push(`${file}:${line} ${reason.slice(0, LONGEST_REASON)}`);
  }

  onEnd(): void {
    for (const line of this.#lines) console.log(line);
  }
}
