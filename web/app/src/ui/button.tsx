import type { LucideIcon } from "lucide-react";
import type { ComponentProps, MouseEvent, ReactNode } from "react";

interface Props extends ComponentProps<"button"> {
  tone?: "plain" | "primary" | "danger" | "quiet";
  icon?: LucideIcon;
  /** Ignores presses but, unlike `disabled`, keeps the keyboard's focus. */
  busy?: boolean;
}

export function Button(props: Props): ReactNode {
  const { tone = "plain", icon: Icon, busy, className = "", children, onClick, ...rest } = props;
  return (
    <button
      type="button"
      className={`button ${tone} ${children ? "" : "icon-only"} ${className}`}
      aria-disabled={busy || undefined}
      onClick={busy ? (event: MouseEvent) => event.preventDefault() : onClick}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
