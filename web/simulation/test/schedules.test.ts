import { expect, test } from "vitest";
import { describeFailure, type Run, simulate } from "../src/simulate.ts";

const SCHEDULES = 150;
/** Only so that a hang ends. */
const TIMEOUT_MS = 15 * 60_000;

async function run(seeds: number[], jobs?: number) {
  const runs: Run[] = [];
  const tally = await simulate(seeds, { jobs, onRun: (one) => runs.push(one) });
  return { tally, runs: runs.sort((a, b) => a.seed - b.seed) };
}

test(
  "the promises hold under every fault",
  async () => {
    const { tally, runs } = await run(Array.from({ length: SCHEDULES }, (_, index) => index + 1));
    console.log(tally.toString());
    expect(runs.filter(({ failure }) => failure).map(describeFailure)).toEqual([]);
    expect(runs).toHaveLength(SCHEDULES);
    expect(tally.missing).toEqual([]);
  },
  TIMEOUT_MS,
);

test(
  "a seed gives the same trace, whatever ran before it or beside it",
  async () => {
    const seeds = [1001, 1002, 1003, 1004, 1005, 1006];
    const first = await run(seeds, 1);
    const second = await run(seeds.toReversed(), 2);
    expect(second.runs).toEqual(first.runs);
    expect(new Set(first.runs.map(({ trace }) => trace.join())).size).toBe(seeds.length);
  },
  TIMEOUT_MS,
);
