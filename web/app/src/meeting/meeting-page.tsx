import { ArrowUp } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Row } from "../api/types.ts";
import { Console } from "../recording/console.tsx";
import { RecordingOptions } from "../recording/options.tsx";
import { SpeechNotice } from "../recording/speech-notice.tsx";
import { LoadFailure, Loading, NotFound } from "../shell/page-states.tsx";
import { useTitle } from "../shell/title.ts";
import { Button } from "../ui/button.tsx";
import { MeetingHeader } from "./meeting-header.tsx";
import { Outcome } from "./outcome.tsx";
import { Strip } from "./strip.tsx";
import { showRow, Transcript } from "./transcript.tsx";
import { useMeeting, useTimeline } from "./use-meeting.ts";
import { isInProgress, type MeetingView } from "./view.ts";

const NO_ROWS: readonly Row[] = [];

export function MeetingPage({ id }: { id: string }): ReactNode {
  const { view, missing, error, refetch } = useMeeting(id);
  if (missing) return <NotFound />;
  if (view) return <Meeting view={view} />;
  return error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />;
}

function Meeting({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  const { timeline, unreachable } = useTimeline(view);
  const rows = timeline?.rows ?? NO_ROWS;
  const live = isInProgress(view.status);
  const citation = useRef<HTMLElement>(null);
  const [cited, setCited] = useState(false);
  useTitle("page", view.title || t("common.untitled"));

  // On a phone the page was following the transcript's end, and the minutes come at the top.
  const page = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (live) return;
    page.current?.scrollIntoView();
    // The End button had the focus, and is gone.
    if (document.activeElement === document.body) page.current?.closest("main")?.focus();
  }, [live]);

  function cite(rowId: string, from: HTMLElement): void {
    citation.current = from;
    setCited(true);
    showRow(rowId);
  }

  function backToMinutes(): void {
    citation.current?.focus();
    setCited(false);
  }

  let placeholder: string = t(
    view.status === "done" ? "transcript.emptyEnded" : "transcript.empty",
  );
  if (unreachable) placeholder = t("transcript.offline");
  else if (view.status === "recording_here") placeholder = t("transcript.listening");
  else if (!timeline && !view.onlyHere) placeholder = t("common.loading");

  return (
    <div ref={page} className={live ? "meeting-page live" : "meeting-page"}>
      <div className="meeting-top">
        <MeetingHeader view={view} />
        <Strip rows={rows} durationMs={timeline?.durationMs ?? 0} />
      </div>
      <div className="meeting-side">
        {live && <Console view={view} />}
        {live && view.owned && <RecordingOptions view={view} />}
        {!live && <Outcome view={view} rows={rows} onCite={cite} />}
      </div>
      <Transcript
        rows={rows}
        live={live}
        placeholder={placeholder}
        language={view.server?.language}
      >
        {view.status !== "done" && <SpeechNotice />}
      </Transcript>
      {cited && (
        <Button className="floating back-to-minutes" icon={ArrowUp} onClick={backToMinutes}>
          {t("minutes.back")}
        </Button>
      )}
    </div>
  );
}
