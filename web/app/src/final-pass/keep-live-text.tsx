import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { cancelRetranscription } from "../retranscription/api.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";

/** Gives the final transcript up. It asks first, since the audio is usually deleted right after. */
export function KeepLiveText({ meetingId }: { meetingId: string }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const [asking, setAsking] = useState(false);
  return (
    <div className="keep-live-text">
      <Button onClick={() => setAsking(true)}>{t("finalPass.keep")}</Button>
      {asking && (
        <ConfirmDialog
          title={t("finalPass.keepTitle")}
          description={t("finalPass.keepBody")}
          confirm={t("finalPass.keep")}
          action={() => cancelRetranscription(user.id, meetingId)}
          onClose={() => setAsking(false)}
        />
      )}
    </div>
  );
}
