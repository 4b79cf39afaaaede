import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  useLayoutEffect,
  useRef,
} from "react";

interface Props extends ComponentProps<"textarea"> {
  value: string;
  /** Takes the Enter key, unless Shift is down. */
  onEnter?(): void;
  onEscape?(): void;
}

/** A text area that is as tall as its text. With `autoFocus`, the caret starts at the end. */
export function TextBox({ onEnter, onEscape, className = "", ...area }: Props): ReactNode {
  const ref = useRef<HTMLTextAreaElement>(null);

  useLayoutEffect(() => {
    const box = ref.current;
    box?.setSelectionRange(box.value.length, box.value.length);
  }, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the height follows the value
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box || CSS.supports("field-sizing", "content")) return;
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  }, [area.value]);

  function onKeyDown(event: KeyboardEvent): void {
    // These keys also finish a Korean syllable. Safari tells that only by the key's code.
    if (event.nativeEvent.isComposing || event.keyCode === 229) return;
    const run = { Enter: event.shiftKey ? undefined : onEnter, Escape: onEscape }[event.key];
    if (!run) return;
    event.preventDefault();
    run();
  }

  return (
    <textarea
      ref={ref}
      rows={1}
      className={`text-box ${className}`}
      onKeyDown={onKeyDown}
      {...area}
    />
  );
}
