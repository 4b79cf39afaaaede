import type { ReactNode } from "react";

/** What will happen if a dialog is confirmed. Absent lines are left out. */
export function Consequences({ lines }: { lines: (string | false)[] }): ReactNode {
  return (
    <ul className="consequences" aria-live="polite">
      {lines.map((line) => line && <li key={line}>{line}</li>)}
    </ul>
  );
}
