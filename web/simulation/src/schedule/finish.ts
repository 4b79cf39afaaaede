/** From the meetings' ends to the day on which the last of their audio goes. */

import type { Meeting } from "../oracle/model.ts";
import { unclearIn } from "../oracle/transcript.ts";
import { type Api, DURATIONS, EPOCH_MS } from "../settings.ts";
import { ensureSame } from "../violation.ts";
import type { Cast } from "./play.ts";

/** It also leaves the server clean for the next schedule. */
export async function finish(cast: Cast): Promise<void> {
  const { world, inspector, owner } = cast;
  const { speechRandom: random, scheduler, ledger, recogniser } = world;
  const each = async (
    act: (meeting: Meeting, seen: Api["Meeting"]) => Promise<void>,
  ): Promise<void> => {
    for (const seen of await inspector.list()) {
      const meeting = ledger.meetings.get(seen.id);
      if (meeting) await act(meeting, seen);
    }
  };

  if (random.chance(0.25))
    await each(async (meeting, seen) => (seen.audio_whole ? owner.keepAudio(meeting) : undefined));
  await inspector.work();
  for (let rounds = random.between(0, 2); rounds > 0; rounds -= 1) {
    await each(async (meeting, { id, audio }) => {
      if (audio === "deleted") return;
      await owner.edit(meeting, await inspector.view(meeting));
      const seen = await world.read<Api["Meeting"]>(`/meetings/${id}`);
      if (seen.state === "failed" && random.chance(0.5)) await owner.retry(meeting);
      else if (seen.state !== "processing" && seen.audio_whole && random.chance(0.7))
        await owner.transcribeAgain(meeting, seen);
    });
    scheduler.nowMs += random.between(0, DURATIONS.paused_retention_ms);
    await inspector.work();
  }

  recogniser.isMended = true;
  world.log("", "from here on, the engine makes no mistakes and the witness is there");
  // Each turn takes the meetings past one failure or one date.
  for (let turns = 20; turns > 0; turns -= 1) {
    const dates: number[] = [];
    await each(async (meeting, { state, audio, audio_until, unchecked }) => {
      if (state === "failed") await owner.retry(meeting);
      if (state !== "done" || unchecked) dates.push(0);
      else if (audio_until !== null) dates.push(audio_until);
      else if (audio !== "deleted") {
        const { rows } = await inspector.view(meeting);
        dates.push(...unclearIn(rows).flatMap((row) => row.audio_until ?? []));
      }
    });
    if (dates.length === 0) break;
    const dueMs = Math.min(...dates) - EPOCH_MS;
    scheduler.nowMs = Math.max(world.nowMs, dueMs - (random.chance(0.3) ? 1 : 0));
    await inspector.work();
  }
  await each(async (_, { id, state, audio }) => {
    ensureSame([state, audio], ["done", "deleted"], "deleted", `in the end, ${id}`);
  });
}
