import { Fragment, type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./button.tsx";
import { SettingsForm } from "./settings-section.tsx";
import { useGuardedSave } from "./use-guarded-save.ts";

interface Props<T> {
  readOnly?: boolean;
  /** The server's values, as last heard. */
  current: T;
  read(form: FormData): NoInfer<T>;
  /** `base` has the values that the fields were filled from. */
  save(wanted: NoInfer<T>, base: NoInfer<T>): Promise<void>;
  /** The fields, and whatever else belongs above the button. */
  children(initial: T): ReactNode;
}

/** Settings that several owners can change. The fields follow the server until they are typed in. */
export function GuardedForm<T extends object>(props: Props<T>): ReactNode {
  const { readOnly, current, read, save, children } = props;
  const { t } = useTranslation();
  const [base, setBase] = useState(current);
  const [edited, setEdited] = useState(false);
  const edits = useRef(0);
  /**
   * React keys: raising `fills` fills the fields anew, and raising `discards` resets the whole
   * form.
   */
  const [fills, setFills] = useState(0);
  const [discards, setDiscards] = useState(0);
  const { clashed, guard, reset } = useGuardedSave(base, withListsOf(base, current));

  if (!edited && JSON.stringify(base) !== JSON.stringify(current)) {
    setBase(current);
    setFills(fills + 1);
  }

  async function submit(form: FormData): Promise<void> {
    const [wanted, editsBefore] = [read(form), edits.current];
    await guard((known) => save(wanted, known));
    setBase(wanted);
    setEdited(edits.current !== editsBefore);
  }

  function edit(): void {
    edits.current += 1;
    setEdited(true);
  }

  function discard(): void {
    reset();
    setEdited(false);
    setDiscards(discards + 1);
  }

  return (
    <SettingsForm
      key={discards}
      readOnly={readOnly}
      action={submit}
      onEdit={edit}
      otherButton={clashed && <Button onClick={discard}>{t("editConflict.discard")}</Button>}
    >
      <Fragment key={fills}>{children(base)}</Fragment>
    </SettingsForm>
  );
}

/**
 * `current`, but with the lists of `base`. The server merges lists against their base, and should
 * do so even when the user overwrites somebody else's other fields.
 */
function withListsOf<T extends object>(base: T, current: T): T {
  const lists = Object.entries(base).filter(([, value]) => Array.isArray(value));
  return { ...current, ...Object.fromEntries(lists) };
}
