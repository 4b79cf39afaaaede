import { type MouseEvent, type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./button.tsx";
import { ErrorText } from "./error-text.tsx";
import { useAction } from "./use-action.ts";

interface DialogProps {
  /** For a document rather than a question. */
  wide?: boolean;
  title: string;
  description?: string;
  onClose(): void;
  children: ReactNode;
}

/** Open while it is mounted. The browser's modal dialog traps focus and handles Escape. */
export function Dialog({ wide, title, description, onClose, children }: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // React's `autoFocus` acts before the dialog is open.
    dialog?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    // Closing it, rather than just removing it, gives focus back to what opened it.
    return () => dialog?.close();
  }, []);

  // The second click of a double click that opened it would take the focus, or make a choice.
  const wasClicked = useRef(false);
  function ignoreStrayClick(event: MouseEvent): void {
    wasClicked.current ||= event.detail <= 1;
    if (wasClicked.current) return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <dialog
      ref={ref}
      className={wide ? "dialog wide" : "dialog"}
      aria-labelledby={`${id}-title`}
      aria-describedby={description && `${id}-description`}
      onMouseDownCapture={ignoreStrayClick}
      onClickCapture={ignoreStrayClick}
      // React passes the event up from a dialog that was opened inside this one.
      onClose={(event) => event.target === ref.current && onClose()}
    >
      <h2 id={`${id}-title`}>{title}</h2>
      {description && <p id={`${id}-description`}>{description}</p>}
      {children}
    </dialog>
  );
}

interface ConfirmProps {
  title: string;
  description?: string;
  confirm: string;
  tone?: "primary" | "danger";
  /** The dialog closes when this succeeds, and says why when it fails. */
  action(form: FormData): Promise<unknown>;
  onClose(): void;
  children?: ReactNode;
}

export function ConfirmDialog(props: ConfirmProps): ReactNode {
  const { title, description, confirm, tone = "primary", action, onClose, children } = props;
  const { t } = useTranslation();
  const { mutate, isPending, error } = useAction({
    mutationFn: action,
    onSuccess: onClose,
    gcTime: 0,
  });
  return (
    <Dialog title={title} description={description} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          mutate(new FormData(event.currentTarget));
        }}
      >
        {children}
        <ErrorText error={error} />
        <div className="dialog-actions">
          <Button onClick={onClose}>{t("common.cancel")}</Button>
          <Button type="submit" tone={tone} busy={isPending}>
            {confirm}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

interface RefusalProps extends Pick<DialogProps, "title" | "description" | "onClose"> {
  error?: Error;
}

/** In place of a question whose answer could not be acted on. It says why. */
export function RefusalDialog({ error, ...dialog }: RefusalProps): ReactNode {
  const { t } = useTranslation();
  return (
    <Dialog {...dialog}>
      <ErrorText error={error ?? null} />
      <div className="dialog-actions">
        <Button onClick={dialog.onClose}>{t("common.close")}</Button>
      </div>
    </Dialog>
  );
}
