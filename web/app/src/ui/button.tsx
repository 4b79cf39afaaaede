import type { LucideIcon } from "lucide-react";
import type { ComponentProps, MouseEvent, ReactNode } from "react";

interface Props extends ComponentProps<"button"> {
  tone?: "plain" | "primary" | "danger" | "quiet";
  icon?: LucideIcon;
  /** Ignores presses but, unlike `disabled`, keeps the keyboard's focus. */
  busy?: boolean;
  /** Each of several quick clicks counts, as for stepping through choices. */
  repeats?: boolean;
}

export function Button(props: Props): ReactNode {
  const {
    tone = "plain",
    icon: Icon,
    busy,
    repeats,
    className = "",
    children,
    onClick,
    ...rest
  } = props;

  function press(event: MouseEvent<HTMLButtonElement>): void {
    // Ignore a double click's second click, which may land on a button that replaced the first.
    if (busy || (event.detail > 1 && !repeats)) event.preventDefault();
    else onClick?.(event);
  }

  return (
    <button
      type="button"
      className={`button ${tone} ${children ? "" : "icon-only"} ${className}`}
      aria-disabled={busy || undefined}
      onClick={press}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
