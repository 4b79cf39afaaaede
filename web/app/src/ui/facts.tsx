import type { ReactNode } from "react";

/** A line of short facts that wraps between them, never inside one. Absent ones are left out. */
export function Facts({ facts }: { facts: (string | false)[] }): ReactNode {
  const present = facts.filter((fact) => fact !== false);
  return (
    <p className="hint facts">
      {present.map((fact, index) => (
        <span key={fact}>{index < present.length - 1 ? `${fact} · ` : fact}</span>
      ))}
    </p>
  );
}
