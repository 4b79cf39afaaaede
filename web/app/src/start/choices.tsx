import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { Button } from "../ui/button.tsx";

/** Fields that a phone folds away, so that the record button and today's events fit its screen. */
export function Choices({
  summary,
  children,
}: {
  summary: string;
  children: ReactNode;
}): ReactNode {
  const [open, setOpen] = useState(false);
  const id = useId();
  return (
    <>
      <Button
        tone="quiet"
        className="start-unfold"
        icon={SlidersHorizontal}
        repeats
        aria-expanded={open}
        aria-controls={id}
        onClick={() => setOpen(!open)}
      >
        {summary}
      </Button>
      <div id={id} className="start-fields">
        {children}
      </div>
    </>
  );
}
