/** What the user must know about the recording, on whichever page they are. Worst first. */

import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { UnsentNotesBanner } from "../notes/unsent-notes.tsx";
import { updateReady } from "../offline/register.ts";
import { maySleep } from "../recording/desktop.ts";
import { useRecorderState, useSession } from "../session/context.tsx";
import { duration } from "../text/format.ts";
import { Banner } from "../ui/banner.tsx";
import { Button } from "../ui/button.tsx";
import { useSignal } from "../ui/signal.ts";
import { NoticeBanners } from "./notice-banners.tsx";
import { RefusedBanner, StoppedBanner, UnsentLink } from "./stop-banners.tsx";

export function Banners(): ReactNode {
  return (
    <>
      <StoppedBanner />
      <RefusedBanner />
      <InputBanner />
      <OverloadBanner />
      <UnsavedBanner />
      <LimitBanner />
      <ProtectionBanner />
      <SleepBanner />
      <NoticeBanners />
      <UnsentBanner />
      <UnsentNotesBanner />
      <UpdateBanner />
    </>
  );
}

function InputBanner(): ReactNode {
  const { t } = useTranslation();
  const input = useRecorderState((state) => state.recording?.input ?? "ok");
  if (input === "ok") return null;
  return (
    <Banner tone="danger" title={t(`alert.${input}.title`)}>
      {t(`alert.${input}.body`)}
    </Banner>
  );
}

function OverloadBanner(): ReactNode {
  const { t } = useTranslation();
  if (!useRecorderState((state) => state.recording?.overloaded)) return null;
  return (
    <Banner tone="warning" title={t("overload.title")}>
      {t("overload.body")}
    </Banner>
  );
}

function UnsavedBanner(): ReactNode {
  const { t } = useTranslation();
  const { recorder } = useSession();
  const unsaved = useRecorderState(
    (state) => state.unsaved && { held: state.held, recording: state.recording !== null },
  );
  if (!unsaved) return null;
  const { held, recording } = unsaved;
  const retry = <Button onClick={() => recorder.retry()}>{t("alert.retry")}</Button>;
  return (
    <Banner tone="warning" title={t("alert.unsavedTitle")} actions={retry}>
      {held && t(`uploadHeld.${held.cause}`, { status: "status" in held ? held.status : 0 })}{" "}
      {t(recording ? "alert.unsavedRecording" : "alert.unsavedIdle")}
    </Banner>
  );
}

function LimitBanner(): ReactNode {
  const { t, i18n } = useTranslation();
  const { durations } = useSession();
  // In whole minutes, because a screen reader says it again at each change.
  const leftMs = useRecorderState(({ recording }) =>
    recording?.limitInMs == null ? null : Math.max(1, Math.round(recording.limitInMs / 6e4)) * 6e4,
  );
  if (leftMs === null) return null;
  const left = duration(Math.min(leftMs, durations.limit_warning_ms), i18n.language);
  return (
    <Banner tone="warning" title={t("alert.limitTitle", { left })}>
      {t("alert.limitBody", { limit: duration(durations.max_recording_ms, i18n.language) })}
    </Banner>
  );
}

function ProtectionBanner(): ReactNode {
  const { t } = useTranslation();
  if (!useRecorderState((state) => state.reducedProtection)) return null;
  return (
    <Banner tone="warning" title={t("alert.reducedTitle")}>
      {t("alert.reducedBody")}
    </Banner>
  );
}

function SleepBanner(): ReactNode {
  const { t } = useTranslation();
  if (!useSignal(maySleep)) return null;
  return (
    <Banner tone="warning" title={t("alert.sleepTitle")}>
      {t("alert.sleepBody")}
    </Banner>
  );
}

function UnsentBanner(): ReactNode {
  const { t } = useTranslation();
  const [location] = useLocation();
  const meetings = useRecorderState(({ unsent, stopped }) => {
    // The banner about an unexpected stop already mentions its own meeting's unsent audio.
    const told = stopped?.asked === false ? stopped.meetingId : undefined;
    return unsent.flatMap(({ meetingId }) => (meetingId === told ? [] : meetingId)).join();
  });
  const [dismissed, setDismissed] = useState("");
  // The meeting list shows the audio itself.
  if (!meetings || meetings === dismissed || location === "/") return null;
  return (
    <Banner
      tone="warning"
      title={t("unsent.title")}
      actions={<UnsentLink />}
      onDismiss={() => setDismissed(meetings)}
    >
      {t("unsent.banner")}
    </Banner>
  );
}

function UpdateBanner(): ReactNode {
  const { t } = useTranslation();
  const ready = useSignal(updateReady);
  const harmless = useRecorderState((state) => state.phase === "idle" && !state.reducedProtection);
  if (!ready || !harmless) return null;
  const reload = <Button onClick={() => location.reload()}>{t("shell.reload")}</Button>;
  return (
    <Banner tone="info" actions={reload} onDismiss={() => updateReady.set(false)}>
      {t("shell.update")}
    </Banner>
  );
}
