import { type ReactNode, useEffect, useRef } from "react";
import { Facts } from "./facts.tsx";

/** A list whose rows have buttons. When a row goes, the focus that it had stays here. */
export function Entries({ empty, children }: { empty?: string; children: ReactNode[] }): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const count = children.length;
  const before = useRef(count);
  useEffect(() => {
    if (count < before.current && document.activeElement === document.body) ref.current?.focus();
    before.current = count;
  }, [count]);
  return (
    <div ref={ref} className="entries" tabIndex={-1}>
      {count > 0 ? <ul>{children}</ul> : <p className="hint">{empty}</p>}
    </div>
  );
}

interface EntryProps {
  name: ReactNode;
  facts: (string | false)[];
  children?: ReactNode;
}

export function Entry({ name, facts, children }: EntryProps): ReactNode {
  return (
    <li>
      <div className="entry-text">
        {name}
        <Facts facts={facts} />
      </div>
      {children}
    </li>
  );
}
