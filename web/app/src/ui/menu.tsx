import * as Dropdown from "@radix-ui/react-dropdown-menu";
import { Check, type LucideIcon } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Button } from "./button.tsx";

export interface MenuAction {
  label: string;
  icon: LucideIcon;
  danger?: boolean;
  /** Has a line above it. */
  apart?: boolean;
  run(): void;
}

interface MenuProps {
  label: string;
  icon: LucideIcon;
  /** Shows the label beside the icon, where there is room. */
  labelled?: boolean;
  /** Always shown, in place of the label. */
  text?: string;
  actions?: MenuAction[];
  children?: ReactNode;
}

export function Menu({
  label,
  icon,
  labelled,
  text,
  actions = [],
  children,
}: MenuProps): ReactNode {
  // An action runs once focus is back on the button, so that a dialog that it opens returns there.
  const chosen = useRef<MenuAction>(null);
  function runChosen(): void {
    chosen.current?.run();
    chosen.current = null;
  }

  return (
    // A modal menu injects a style element, which the content security policy refuses.
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>
        <Button tone="quiet" icon={icon} aria-label={label}>
          {text ? <span>{text}</span> : labelled && <span className="wide-only">{label}</span>}
        </Button>
      </Dropdown.Trigger>
      <Dropdown.Content
        className="menu"
        align={text ? "start" : "end"}
        sideOffset={4}
        onCloseAutoFocus={runChosen}
      >
        {children}
        {actions.map((action) => (
          <Dropdown.Item
            key={action.label}
            className={`menu-item ${action.danger ? "danger" : ""} ${action.apart ? "apart" : ""}`}
            onSelect={() => {
              chosen.current = action;
            }}
          >
            <action.icon aria-hidden />
            {action.label}
          </Dropdown.Item>
        ))}
      </Dropdown.Content>
    </Dropdown.Root>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  options: Record<T, string>;
  value: string;
  onChange(value: T): void;
}

export function MenuChoice<T extends string>(props: ChoiceProps<T>): ReactNode {
  const { label, options, value, onChange } = props;
  return (
    <Dropdown.RadioGroup
      className="menu-group"
      aria-label={label}
      value={value}
      onValueChange={(chosen: string) => onChange(chosen as T)}
    >
      <Dropdown.Label className="menu-label">{label}</Dropdown.Label>
      {Object.entries<string>(options).map(([option, name]) => (
        <Dropdown.RadioItem key={option} className="menu-item" value={option}>
          <Check aria-hidden />
          {name}
        </Dropdown.RadioItem>
      ))}
    </Dropdown.RadioGroup>
  );
}
