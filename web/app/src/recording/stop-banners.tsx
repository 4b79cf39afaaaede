import type { StartRefusal, StopCause } from "@ieum/recorder";
import { type ReactNode, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { useRecorderState, useSession } from "../session/context.tsx";
import { Banner } from "../ui/banner.tsx";
import { useSignal } from "../ui/signal.ts";
import { stopText } from "./stop-text.ts";

export function StoppedBanner(): ReactNode {
  const { t } = useTranslation();
  const { recorder } = useSession();
  const stopped = useRecorderState((state) => state.stopped);
  if (!stopped || stopped.asked) return null;
  return <Reason title={t("stopped.title")} {...stopped} onDismiss={recorder.dismissStop} />;
}

export function RefusedBanner(): ReactNode {
  const { t } = useTranslation();
  const { refused } = useSession();
  const [location] = useLocation();
  const shown = useSignal(refused);
  // A refusal answers a press on one page, and means nothing on the next.
  useEffect(() => {
    if (refused.get()?.meetingId !== location.split("/")[2]) refused.set(null);
  }, [refused, location]);
  if (!shown) return null;
  return (
    <Reason
      title={t("stopped.refusedTitle")}
      meetingId={shown.meetingId}
      cause={shown.refusal}
      onDismiss={() => refused.set(null)}
    />
  );
}

interface ReasonProps {
  title: string;
  meetingId: string | undefined;
  cause: StopCause | StartRefusal;
  onDismiss(): void;
}

function Reason({ title, meetingId, cause, onDismiss }: ReasonProps): ReactNode {
  const { t, i18n } = useTranslation();
  const { durations } = useSession();
  const [location] = useLocation();
  const id = cause.code === "meeting_in_progress" ? cause.meetingId : meetingId;
  const open = id && location !== `/meetings/${id}` && (
    <Link href={`/meetings/${id}`} className="button plain">
      {t("common.openMeeting")}
    </Link>
  );
  return (
    <Banner tone="danger" title={title} actions={open} onDismiss={onDismiss}>
      {stopText(cause, durations, i18n)}
    </Banner>
  );
}
