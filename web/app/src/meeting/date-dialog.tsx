import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { useSession } from "../session/context.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { TextField } from "../ui/fields.tsx";
import { redateMeeting } from "./api.ts";
import { DAY_LIMITS, fromFields, isUndated, toFields } from "./held.ts";
import type { MeetingView } from "./view.ts";

export function DateDialog({ view, onClose }: { view: MeetingView; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const [{ day, time }] = useState(() => toFields(view.held));

  function redate(form: FormData): Promise<void> {
    const held = fromFields(String(form.get("day")), String(form.get("time")));
    return redateMeeting(user.id, view.id, held);
  }

  return (
    <ConfirmDialog
      title={t("meeting.redateTitle")}
      description={t("meeting.redateBody")}
      confirm={t("common.save")}
      action={redate}
      onClose={onClose}
    >
      <TextField
        label={t("meeting.day")}
        type="date"
        name="day"
        required
        defaultValue={day}
        {...DAY_LIMITS}
      />
      <TextField
        label={t("meeting.time")}
        type="time"
        name="time"
        defaultValue={isUndated(view.server) ? "" : time}
      />
    </ConfirmDialog>
  );
}
