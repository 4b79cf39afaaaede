import { availableParallelism } from "node:os";
import { Inspector } from "./oracle/inspector.ts";
import { finish } from "./schedule/finish.ts";
import { Owner } from "./schedule/owner.ts";
import { Person } from "./schedule/person.ts";
import { play } from "./schedule/play.ts";
import { settle } from "./schedule/settle.ts";
import { Server } from "./server.ts";
import { Tally } from "./tally.ts";
import { Violation } from "./violation.ts";
import { shorten, World } from "./world/world.ts";

/** The server's data only grows, so it is thrown away now and then. */
const SCHEDULES_PER_SERVER = 250;

export interface Run {
  readonly seed: number;
  readonly trace: readonly string[];
  /** What went wrong, if anything did. */
  readonly failure: string | null;
}

export interface Options {
  /** How many servers run side by side. It has no bearing on any schedule. */
  readonly jobs?: number;
  readonly onRun?: (run: Run) => void;
}

/** Runs the schedule of each seed. */
export async function simulate(
  seeds: readonly number[],
  { jobs, onRun }: Options = {},
): Promise<Tally> {
  const tally = new Tally();
  const queue = seeds.toReversed();
  const lane = async (): Promise<void> => {
    while (queue.length > 0) await useServer(queue, tally, onRun);
  };
  await Promise.all(Array.from({ length: jobs ?? Math.min(availableParallelism(), 4) }, lane));
  return tally;
}

export function describeFailure({ seed, failure }: Run): string {
  return `Seed ${seed} failed. ${failure}\n  npm run simulate -w web/simulation -- --seed ${seed}`;
}

async function useServer(queue: number[], tally: Tally, onRun: Options["onRun"]): Promise<void> {
  const server = new Server();
  const seeds = function* (): Generator<number> {
    for (let left = SCHEDULES_PER_SERVER; left > 0 && queue.length > 0; left -= 1)
      yield* queue.splice(-1);
  };
  try {
    let stranger: string | undefined;
    for (const seed of seeds()) {
      stranger ??= (await server.addUser()).token;
      const run = await runSchedule(seed, server, stranger, tally);
      onRun?.(run);
      // It may have left work behind, which would run during the next schedule.
      if (run.failure) return;
    }
  } finally {
    await server.dispose();
  }
}

async function runSchedule(
  seed: number,
  server: Server,
  stranger: string,
  tally: Tally,
): Promise<Run> {
  const trace: string[] = [];
  const world = new World({ seed, server, user: await server.addUser(), tally, trace });
  const inspector = new Inspector(world);
  const [person, owner] = [new Person(world), new Owner(world, inspector)];
  const cast = { world, stranger, person, owner, inspector };
  try {
    await play(cast);
    await settle(cast);
    await finish(cast);
    return { seed, trace, failure: null };
  } catch (error) {
    const failure = error instanceof Violation ? error.message : (error as Error).stack;
    return { seed, trace, failure: shorten(failure ?? String(error)) };
  }
}
