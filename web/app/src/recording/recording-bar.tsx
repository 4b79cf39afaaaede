import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { useRecorderState } from "../session/context.tsx";
import { Elapsed } from "./elapsed.tsx";

/** Leads back to the recording from every other page. */
export function RecordingBar(): ReactNode {
  const { t } = useTranslation();
  const [location] = useLocation();
  const id = useRecorderState((state) => state.recording?.meetingId);
  if (!id || location === `/meetings/${id}`) return null;
  return (
    <Link href={`/meetings/${id}`} className="recording-bar">
      <span className="status recording_here">{t("status.recording_here")}</span>
      <Elapsed />
      <span className="recording-bar-back">{t("console.back")}</span>
      <ChevronRight aria-hidden />
    </Link>
  );
}
