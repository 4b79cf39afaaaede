import type { ComponentProps, ReactNode } from "react";
import { MAX_QUESTION_LENGTH } from "./api.ts";

type Props = Pick<ComponentProps<"input">, "aria-label" | "placeholder" | "value" | "onChange">;

/** Takes a few words or a whole question. */
export function QuestionInput(props: Props): ReactNode {
  return (
    <input
      type="search"
      className="text-box"
      maxLength={MAX_QUESTION_LENGTH}
      autoComplete="off"
      enterKeyHint="search"
      {...props}
    />
  );
}
