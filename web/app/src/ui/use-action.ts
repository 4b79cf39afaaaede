import {
  type UseMutationOptions,
  type UseMutationResult,
  useMutation,
} from "@tanstack/react-query";
import { useRef } from "react";

/**
 * A mutation that ignores `mutate` while it runs. A busy button is not enough for that: it is drawn
 * a moment after the first press, and a form is also sent by the Enter key.
 */
export function useAction<Data, Input = void>(
  options: UseMutationOptions<Data, Error, Input>,
): UseMutationResult<Data, Error, Input> {
  const running = useRef(false);
  const mutation = useMutation({
    ...options,
    onSettled(...outcome) {
      running.current = false;
      return options.onSettled?.(...outcome);
    },
  });
  return {
    ...mutation,
    mutate(...input) {
      if (running.current) return;
      running.current = true;
      mutation.mutate(...input);
    },
  };
}
