import type { StartRefusal, StopCause } from "@ieum/recorder";
import { type ReactNode, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import type { MeetingStatus } from "../meeting/view.ts";
import { useRecorderState, useSession } from "../session/context.tsx";
import { Banner } from "../ui/banner.tsx";
import { useSignal } from "../ui/signal.ts";
import { BannerExpiry } from "./banner-expiry.tsx";
import { stopText } from "./stop-text.ts";

type Cause = StopCause | StartRefusal;

/** For each cause, the states that take its banner away. The meeting's end always does. */
const OVER_WHEN: Partial<Record<Cause["code"], MeetingStatus[]>> = {
  page_closed: ["recording_elsewhere"],
  slept: ["recording_elsewhere"],
  login_needed: ["recording_elsewhere"],
  lease_held: ["paused", "interrupted"],
};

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
  cause: Cause;
  onDismiss(): void;
}

function Reason({ title, meetingId, cause, onDismiss }: ReasonProps): ReactNode {
  const { t, i18n } = useTranslation();
  const { durations } = useSession();
  const [location] = useLocation();
  const hasUnsent = useRecorderState(({ unsent }) => unsent.some((u) => u.meetingId === meetingId));
  // A meeting that is refused altogether has no page to open, and no news to wait for.
  let id = cause.code === "refused" ? undefined : meetingId;
  if (cause.code === "meeting_in_progress") id = cause.meetingId;

  let actions: ReactNode = id && location !== `/meetings/${id}` && <MeetingLink id={id} />;
  if (hasUnsent && location !== "/") actions = <UnsentLink />;
  return (
    <>
      <Banner tone="danger" title={title} actions={actions} onDismiss={onDismiss}>
        {stopText(cause, durations, i18n)} {hasUnsent && t("unsent.banner")}
      </Banner>
      {id && <BannerExpiry meetingId={id} alsoWhen={OVER_WHEN[cause.code]} onExpire={onDismiss} />}
    </>
  );
}

export function MeetingLink({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Link href={`/meetings/${id}`} className="button plain">
      {t("common.openMeeting")}
    </Link>
  );
}

export function UnsentLink(): ReactNode {
  const { t } = useTranslation();
  return (
    <Link href="/" className="button plain">
      {t("unsent.review")}
    </Link>
  );
}
