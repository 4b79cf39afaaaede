import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { hasCode } from "../api/client.ts";
import type { ActionItem } from "../api/types.ts";
import { useSession } from "../session/context.tsx";
import { saveTick } from "./api.ts";
import { keyOf, withTicked } from "./rows.ts";

interface Ticked {
  /** An action that was ticked here stays in its place, so that the tick can be taken back. */
  shown: ActionItem[];
  tick(action: ActionItem, done: boolean): void;
  error: Error | null;
}

export function useTicked(listed: readonly ActionItem[]): Ticked {
  const { user } = useSession();
  const [waiting, setWaiting] = useState<readonly ActionItem[]>([]);
  const [saved, setSaved] = useState<readonly ActionItem[]>([]);
  const [error, setError] = useState<Error | null>(null);
  const { mutate } = useMutation({
    // One at a time, so that the last press is the one that stands.
    scope: { id: "listed ticks" },
    mutationFn: (pressed: ActionItem) => saveTick(user.id, pressed),
    onSuccess: (_data, pressed) => setSaved((all) => [...all, pressed]),
    onError(failure, { meeting_id }) {
      setError(failure);
      if (hasCode(failure, "minutes_changed") || hasCode(failure, "not_found")) {
        setSaved((all) => all.filter((action) => action.meeting_id !== meeting_id));
      }
    },
    // The changed list reaches the page a moment after this is called.
    onSettled: (_data, _error, pressed) =>
      void setTimeout(() => setWaiting((all) => all.filter((other) => other !== pressed))),
  });

  function tick(action: ActionItem, done: boolean): void {
    const pressed = { ...action, done };
    setError(null);
    setWaiting((all) => [...all, pressed]);
    mutate(pressed);
  }

  const shown = withTicked(listed, [...saved, ...waiting]).map(
    (action) => waiting.findLast((pressed) => keyOf(pressed) === keyOf(action)) ?? action,
  );
  return { shown, tick, error };
}
