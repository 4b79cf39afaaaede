import type { Notice } from "@ieum/recorder";
import type { i18n } from "i18next";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useRecorderState, useSession } from "../session/context.tsx";
import { roughDuration } from "../text/format.ts";
import { Banner } from "../ui/banner.tsx";
import { BannerExpiry } from "./banner-expiry.tsx";
import { MeetingLink } from "./stop-banners.tsx";

export function NoticeBanners(): ReactNode {
  const notices = useRecorderState(({ notices, recording }) =>
    notices.filter(({ kind }) => kind !== "microphone_changed" || recording?.input !== "lost"),
  );
  return notices.map((notice) => <NoticeBanner key={notice.id} notice={notice} />);
}

function NoticeBanner({ notice }: { notice: Notice }): ReactNode {
  const { t, i18n } = useTranslation();
  const { recorder } = useSession();
  const { id, kind, meetingId } = notice;
  const recording = useRecorderState((state) => state.recording?.meetingId === meetingId);
  const dismiss = (): void => recorder.dismissNotice(id);
  return (
    <>
      <Banner
        tone="warning"
        title={t(cameTooLate(notice) ? "retention.tooLateTitle" : `noticeTitle.${kind}`)}
        actions={kind === "still_in_progress" && <MeetingLink id={meetingId} />}
        onDismiss={dismiss}
      >
        {noticeText(notice, i18n)}
      </Banner>
      {/* The notice that audio was not kept comes after the end, so it stays until dismissed. */}
      {!recording && !cameTooLate(notice) && (
        <BannerExpiry meetingId={meetingId} onExpire={dismiss} />
      )}
    </>
  );
}

/** Whether an End asked to keep audio that the server had already deleted. */
function cameTooLate(notice: Notice): boolean {
  return notice.kind === "end_dropped" && notice.problem === "audio_deleted";
}

function noticeText(notice: Notice, { t, language }: i18n): string {
  switch (notice.kind) {
    case "slept":
      return t("notice.slept", { duration: roughDuration(notice.durationMs, language) });
    case "microphone_changed":
      return t("notice.microphone_changed", { label: notice.label || t("input.default") });
    case "end_dropped":
      if (cameTooLate(notice)) return t("retention.tooLateBody");
      return t(notice.problem === "resumed_since" ? "notice.resumed_since" : "notice.end_dropped");
    default:
      return t(`notice.${notice.kind}`);
  }
}
