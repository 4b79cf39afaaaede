import { useState } from "react";
import { hasCode } from "../api/client.ts";

interface GuardedSave<T> {
  /** The last save was refused, since somebody else changed the same thing. */
  clashed: boolean;
  /** Gives `save` the value that the server should still have. */
  guard(save: (base: T) => Promise<void>): Promise<void>;
  reset(): void;
}

/**
 * For editing a value that can also be changed elsewhere. `began` is the value when the editing
 * began. After the page has warned of a clash, the next save replaces the `current` one.
 */
export function useGuardedSave<T>(began: T, current: T): GuardedSave<T> {
  const [clashed, setClashed] = useState(false);
  async function guard(save: (base: T) => Promise<void>): Promise<void> {
    try {
      await save(clashed ? current : began);
      setClashed(false);
    } catch (error) {
      if (hasCode(error, "changed_meanwhile")) setClashed(true);
      throw error;
    }
  }
  return { clashed, guard, reset: () => setClashed(false) };
}
