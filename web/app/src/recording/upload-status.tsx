import { CloudCheck, CloudOff, HardDrive } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useRecorderState } from "../session/context.tsx";
import { clock } from "../text/format.ts";

interface Props {
  meetingId: string;
  /** What the server has, for when nothing waits here. */
  storedMs: number;
}

export function UploadStatus({ meetingId, storedMs }: Props): ReactNode {
  const { t } = useTranslation();
  const { safe, waiting, held } = useRecorderState((state) => {
    const local = state.meetings[meetingId];
    return {
      safe: clock(local?.durationMs ? local.safeMs : storedMs),
      waiting: clock(local?.waitingMs ?? 0),
      held: local !== undefined && state.held !== null,
    };
  });
  const ServerIcon = held ? CloudOff : CloudCheck;
  return (
    <section aria-label={t("console.safety")}>
      <dl className={held ? "safety held" : "safety"}>
        <div>
          <dt>
            <ServerIcon aria-hidden />
            {t("console.safe")}
          </dt>
          <dd className="figure">{safe}</dd>
        </div>
        <div>
          <dt>
            <HardDrive aria-hidden />
            {t("console.waiting")}
          </dt>
          <dd className="figure">{waiting}</dd>
        </div>
      </dl>
    </section>
  );
}
