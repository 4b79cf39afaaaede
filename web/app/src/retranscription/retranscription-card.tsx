import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { MeetingView } from "../meeting/view.ts";
import { TranscriptProgress } from "../server-status/transcript-progress.tsx";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { NoticeCard } from "../ui/notice-card.tsx";
import { cancelRetranscription } from "./api.ts";

/** How far a new transcript has come or, for the owner, why it came to nothing. */
export function RetranscriptionCard({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const cancel = useMutation({ mutationFn: () => cancelRetranscription(user.id, view.id) });
  const again = view.server?.retranscription;
  if (!again || (again.failure && !view.owned)) return null;
  const title = t(again.failure ? "retranscription.failedTitle" : "retranscription.runningTitle");
  return (
    <NoticeCard title={title}>
      {again.failure ? (
        <p className="hint warning" role="alert">
          {t(`retranscription.failure.${again.failure}`)}
        </p>
      ) : (
        <>
          <p className="hint" role="status">
            {t("retranscription.runningBody")}
          </p>
          <TranscriptProgress label={title} share={again.percent / 100} />
        </>
      )}
      {view.owned && (
        <div className="button-row">
          <Button busy={cancel.isPending} onClick={() => cancel.mutate()}>
            {t(again.failure ? "common.dismiss" : "common.cancel")}
          </Button>
        </div>
      )}
      <ErrorText error={cancel.error} />
    </NoticeCard>
  );
}
