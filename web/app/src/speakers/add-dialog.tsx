import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { MeetingView } from "../meeting/view.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { useAction } from "../ui/use-action.ts";
import { addSpeaker } from "./api.ts";
import { NameForm, type Naming } from "./name-form.tsx";

/** Adds somebody who was missed, or who said nothing. */
export function AddDialog({ view, onClose }: { view: MeetingView; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const { mutate, isPending, error } = useAction({
    mutationFn: (naming: Naming) => addSpeaker(user.id, view.id, naming),
    onSuccess: onClose,
  });
  return (
    <Dialog title={t("speakers.add")} description={t("speakers.addHint")} onClose={onClose}>
      <NameForm view={view} busy={isPending} onName={mutate} onUnchanged={onClose} />
      <ErrorText error={error} />
      <div className="dialog-actions">
        <Button onClick={onClose}>{t("common.cancel")}</Button>
      </div>
    </Dialog>
  );
}
