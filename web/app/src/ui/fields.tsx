import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

type TextProps = ComponentProps<"input"> & { label: string; hint?: string };

export function TextField({ label, hint, ...input }: TextProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} aria-describedby={hint && `${id}-hint`} {...input} />
      {hint && (
        <p id={`${id}-hint`} className="hint">
          {hint}
        </p>
      )}
    </div>
  );
}

export function SelectField(props: ComponentProps<"select"> & { label: string }): ReactNode {
  const { label, ...select } = props;
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="select">
        <select id={id} {...select} />
        <ChevronDown aria-hidden />
      </div>
    </div>
  );
}

export function CheckField({ label, hint, ...input }: TextProps): ReactNode {
  const id = useId();
  return (
    <div className="check-field">
      <label>
        <input type="checkbox" aria-describedby={hint && `${id}-hint`} {...input} />
        {label}
      </label>
      {hint && (
        <p id={`${id}-hint`} className="hint">
          {hint}
        </p>
      )}
    </div>
  );
}
