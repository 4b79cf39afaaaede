import { parseArgs } from "node:util";
import { describeFailure, type Run, simulate } from "./simulate.ts";

const USAGE = "usage: simulate --seed SEED | [--schedules COUNT] [--from SEED] [--jobs COUNT]";
/** Fewer schedules than this cannot be expected to meet everything. */
const ENOUGH_SCHEDULES = 200;

const text = { type: "string" } as const;
const { values } = parseArgs({ options: { seed: text, schedules: text, from: text, jobs: text } });
const [seed, schedules = 1000, from = 1, jobs] = [
  values.seed,
  values.schedules,
  values.from,
  values.jobs,
].map(count);
const passed = seed === undefined ? await runMany() : await replay(seed);
process.exitCode = passed ? 0 : 1;

async function replay(seed: number): Promise<boolean> {
  let passed = false;
  const onRun = ({ trace, failure }: Run): void => {
    console.log([...trace, "", failure ?? "Every check passed."].join("\n"));
    passed = failure === null;
  };
  await simulate([seed], { onRun });
  return passed;
}

async function runMany(): Promise<boolean> {
  const seeds = Array.from({ length: schedules }, (_, index) => from + index);
  let [done, failed] = [0, 0];
  const onRun = (run: Run): void => {
    done += 1;
    if (run.failure) {
      failed += 1;
      console.log(describeFailure(run));
    }
    if (done % 1000 === 0 && done < schedules) console.log(`${done} of ${schedules}`);
  };
  const tally = await simulate(seeds, { jobs, onRun });
  const missing = schedules >= ENOUGH_SCHEDULES ? tally.missing : [];
  console.log(`${tally}\n${failed} of ${schedules} schedules failed.`);
  if (missing.length > 0) console.log(`These never happened: ${missing.join("; ")}.`);
  return failed === 0 && missing.length === 0;
}

function count(value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  console.error(`"${value}" is not a number from 1 to 999999999\n${USAGE}`);
  process.exit(2);
}
