import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { MeetingMinutes } from "../api/types.ts";
import { useSession } from "../session/context.tsx";
import { type Tick, tickAction } from "./api.ts";

interface Ticks {
  /** With the ticks that are still on their way. */
  shown: MeetingMinutes;
  tick(index: number, done: boolean): void;
  error: Error | null;
}

export function useTicks(meetingId: string, minutes: MeetingMinutes): Ticks {
  const { user } = useSession();
  const [waiting, setWaiting] = useState<readonly Tick[]>([]);
  const [error, setError] = useState<Error | null>(null);
  const { mutate } = useMutation({
    // One at a time, so that the last press is the one that stands.
    scope: { id: `ticks ${meetingId}` },
    mutationFn: (tick: Tick) => tickAction(user.id, meetingId, tick),
    onError: setError,
    // The new minutes reach the page a moment after this is called.
    onSettled: (_data, _error, tick) =>
      void setTimeout(() => setWaiting((ticks) => ticks.filter((other) => other !== tick))),
  });

  function tick(index: number, done: boolean): void {
    const text = minutes.actions[index]?.text ?? "";
    const pressed = { index, text, done, revision: minutes.revision };
    setError(null);
    setWaiting([...waiting, pressed]);
    mutate(pressed);
  }

  const actions = minutes.actions.map((action, index) => {
    const last = waiting.findLast(
      (one) => one.index === index && one.revision === minutes.revision,
    );
    return last ? { ...action, done: last.done } : action;
  });
  return { shown: { ...minutes, actions }, tick, error };
}
