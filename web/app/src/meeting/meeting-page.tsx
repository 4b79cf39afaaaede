import { ArrowUp } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Row } from "../api/types.ts";
import { AskCard } from "../ask/ask-card.tsx";
import { useMeetingEvents } from "../events/use-meeting-events.ts";
import { WrittenBy } from "../final-pass/notices.tsx";
import { NoteBox } from "../notes/note-box.tsx";
import { NotesCard } from "../notes/notes-card.tsx";
import { useNotes } from "../notes/use-notes.ts";
import { Playback } from "../playback/playback.ts";
import { Player } from "../playback/player.tsx";
import { Console } from "../recording/console.tsx";
import { RecordingOptions } from "../recording/options.tsx";
import { SpeechNotice } from "../server-status/speech-notice.tsx";
import { useRecorderState } from "../session/context.tsx";
import { LoadFailure, Loading, NotFound } from "../shell/page-states.tsx";
import { useTitle } from "../shell/title.ts";
import { NoModelNotice } from "../speakers/no-model-notice.tsx";
import { listPeople } from "../speakers/people.ts";
import { SpeakersProvider } from "../speakers/speakers-provider.tsx";
import { Strip } from "../strip/strip.tsx";
import { showRow } from "../transcript/row-element.ts";
import { type Line, withNotes } from "../transcript/timeline.ts";
import { Transcript } from "../transcript/transcript.tsx";
import { useFollow } from "../transcript/use-follow.ts";
import { useLinkedRow } from "../transcript/use-linked-row.ts";
import { Button } from "../ui/button.tsx";
import { UncheckedNotice } from "../unclear/audio-notices.tsx";
import { useFollowWorkspace, useFreshWorkspaces } from "../workspace/chosen-workspace.ts";
import { MeetingHeader } from "./meeting-header.tsx";
import { Outcome } from "./outcome.tsx";
import { useMayEdit } from "./use-may-edit.ts";
import { useMeeting, useTimeline } from "./use-meeting.ts";
import { hasTimeline, isInProgress, type MeetingView } from "./view.ts";

const NO_ROWS: readonly Row[] = [];

export function MeetingPage({ id }: { id: string }): ReactNode {
  const { view, missing, error, refetch } = useMeeting(id);
  const recordedIn = useRecorderState((state) => state.meetings[id]?.workspaceId);
  useFollowWorkspace(view?.server?.workspace_id ?? recordedIn);
  if (missing) return <NotFound />;
  if (view) return <Meeting view={view} />;
  return error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />;
}

function Meeting({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  useMeetingEvents(view);
  const { timeline, unreachable, fresh } = useTimeline(view);
  const rows = timeline?.rows ?? NO_ROWS;
  const speakers = timeline?.speakers;
  const people = useMemo(() => listPeople(speakers ?? [], rows), [speakers, rows]);
  const notes = useNotes(view);
  const lines = useMemo(() => withNotes(rows, notes), [rows, notes]);
  // Whether others may edit is a setting of the workspace.
  useFreshWorkspaces({ enabled: !view.owned });
  const mayEdit = useMayEdit(view);
  const live = isInProgress(view.status);
  const playable = !live && Boolean(view.server?.audio_whole && view.server.audio_until);
  const [playback] = useState(() => new Playback());
  const [citation, setCitation] = useState<HTMLElement | null>(null);
  useTitle("page", view.title || t("common.untitled"));

  // When the meeting ends, scroll to the top, where the minutes appear. On a phone the page was
  // following the end of the transcript. A viewer who has scrolled up to read did not ask for that.
  const follow = useFollow(live);
  const isReading = !view.owned && !follow.following;
  const page = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (live || isReading) return;
    page.current?.scrollIntoView();
    // The End button had the focus, and is gone.
    if (document.activeElement === document.body) page.current?.closest("main")?.focus();
  }, [live, isReading]);

  const goTo = useCallback(
    (line: Line, atMs = line.start_ms): void => {
      playback.seek(atMs);
      showRow(line.id);
    },
    [playback],
  );
  useLinkedRow(view.id, fresh ? lines : undefined, goTo);

  function cite(line: Line, from: HTMLElement): void {
    setCitation(from);
    goTo(line);
  }

  // The button that leads back to a citation goes once that citation is in view again.
  useEffect(() => {
    if (!citation) return;
    const observer = new IntersectionObserver((entries) => {
      if (entries.at(-1)?.isIntersecting) setCitation(null);
    });
    observer.observe(citation);
    return () => observer.disconnect();
  }, [citation]);

  let placeholder: string = t(
    view.status === "done" ? "transcript.emptyEnded" : "transcript.empty",
  );
  if (unreachable) placeholder = t("transcript.offline");
  else if (view.status === "recording_here") placeholder = t("transcript.listening");
  else if (!timeline && !view.onlyHere) placeholder = t("common.loading");

  const isRecorded = view.status === "recording_here" || view.status === "recording_elsewhere";
  const provisional = isRecorded && fresh && !unreachable ? timeline?.provisional : undefined;

  const outcome = <Outcome view={view} rows={rows} onCite={cite} />;
  if (!hasTimeline(view)) {
    return (
      <div ref={page} className="narrow-page">
        <MeetingHeader view={view} rows={rows} />
        {outcome}
      </div>
    );
  }
  return (
    <SpeakersProvider view={view} rows={rows} people={people} playable={playable}>
      <div
        ref={page}
        className={`meeting-page ${live ? "live" : ""} ${playable ? "playable" : ""}`}
      >
        <div className="meeting-top">
          <MeetingHeader view={view} rows={rows} />
          <Strip
            rows={rows}
            notes={notes}
            durationMs={timeline?.durationMs ?? 0}
            playback={playback}
            editable={mayEdit}
            onJump={goTo}
          />
        </div>
        <div className="meeting-side">
          {live && <Console view={view} />}
          {live && view.owned && <RecordingOptions view={view} />}
          {!live && <NoteBox view={view} />}
          {!live && <NoModelNotice view={view} />}
          {rows.some(({ kind }) => kind === "speech") && (
            <AskCard meetingId={view.id} live={live} lines={lines} onCite={cite} />
          )}
          {!live && outcome}
          {!live && <NotesCard notes={notes} onCite={cite} />}
          {view.status === "done" && <WrittenBy view={view} />}
        </div>
        {/* Before the transcript, so that the Tab key need not pass every row to get here. */}
        <div className="meeting-dock">
          {citation && (
            <Button
              className="floating back-to-minutes"
              icon={ArrowUp}
              onClick={() => citation.focus()}
            >
              {t("minutes.back")}
            </Button>
          )}
          {playable && <Player view={view} rows={rows} playback={playback} />}
        </div>
        <Transcript
          view={view}
          lines={lines}
          follow={follow}
          placeholder={rows.length === 0 && placeholder}
          provisional={provisional}
          playFrom={playable ? playback.playFrom : undefined}
        >
          {view.status !== "done" && <SpeechNotice />}
          {live && <NoModelNotice view={view} />}
          {live && view.server?.unchecked && <UncheckedNotice view={view} />}
        </Transcript>
      </div>
    </SpeakersProvider>
  );
}
