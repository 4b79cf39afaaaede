import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { MeetingView } from "../meeting/view.ts";
import { daysToAsk, useDefaultKeepDays } from "../retention/keep-days.ts";
import { KeepFields } from "../retention/keep-fields.tsx";
import { useSession } from "../session/context.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";

export function EndDialog({ view, onClose }: { view: MeetingView; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const { recorder, refused } = useSession();
  const defaultDays = useDefaultKeepDays(view.id, view);

  async function end(form: FormData): Promise<void> {
    await recorder.end(view.id, { keepAudioDays: daysToAsk(form, defaultDays) });
    refused.set(null);
    if (recorder.getState().stopped?.meetingId === view.id) recorder.dismissStop();
  }

  return (
    <ConfirmDialog
      title={t("console.endTitle")}
      description={t("console.endBody")}
      confirm={t("console.endConfirm")}
      action={end}
      onClose={onClose}
    >
      <KeepFields label={t("retention.meeting")} defaultDays={defaultDays} />
    </ConfirmDialog>
  );
}
