import type { ReactNode } from "react";
import type { Label } from "./people.ts";

/** Heads a paragraph. It has no hooks, since a transcript may have thousands. */
export function SpeakerLabel({ onClick, ...label }: Label & { onClick?: () => void }): ReactNode {
  const text = <LabelText {...label} />;
  if (!onClick) return <span className="speaker-label">{text}</span>;
  return (
    <button type="button" className="speaker-label" aria-haspopup="dialog" onClick={onClick}>
      {text}
    </button>
  );
}

export function LabelText({ name, guess }: Label): ReactNode {
  return (
    <>
      {name} {guess && <small>{guess}</small>}
    </>
  );
}
