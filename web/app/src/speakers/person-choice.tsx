import type { ComponentProps, ReactNode } from "react";

type Props = ComponentProps<"input"> & { colour?: number };

/** One of the radio buttons named `speaker`. */
export function PersonChoice({ colour, children, ...input }: Props): ReactNode {
  return (
    <label className={colour ? `voice-${colour}` : undefined}>
      <input type="radio" name="speaker" required {...input} />
      <span>{children}</span>
    </label>
  );
}
