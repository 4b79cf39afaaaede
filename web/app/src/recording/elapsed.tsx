import type { ReactNode } from "react";
import { useRecorderState } from "../session/context.tsx";
import { clock } from "../text/format.ts";

/** The running time, as a leaf of its own so that nothing else renders each second. */
export function Elapsed(): ReactNode {
  const time = useRecorderState((state) => clock(state.recording?.elapsedMs ?? 0));
  return <span className="figure">{time}</span>;
}
