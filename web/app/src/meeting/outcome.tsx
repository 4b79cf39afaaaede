import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import type { Row } from "../api/types.ts";
import { SLOW_POLL_MS } from "../events/polling.ts";
import { FailureCard, NoMinutes } from "../failure/failure-card.tsx";
import { GivenUpNotice } from "../final-pass/notices.tsx";
import { ImportFailure, Uploading } from "../importing/import-state.tsx";
import { minutesQuery } from "../minutes/api.ts";
import type { Cite } from "../minutes/citation.tsx";
import { MinutesCard } from "../minutes/minutes-card.tsx";
import { UploadStatus } from "../recording/upload-status.tsx";
import { PartKeptNotice } from "../retention/part-kept-notice.tsx";
import { RetranscriptionCard } from "../retranscription/retranscription-card.tsx";
import { useSession } from "../session/context.tsx";
import { LoadFailure, Loading } from "../shell/page-states.tsx";
import { UncheckedNotice, UnclearAudioNotice } from "../unclear/audio-notices.tsx";
import { unclearAudio } from "../unclear/rows.ts";
import { Processing } from "./processing.tsx";
import { isTranscribingAgain, type MeetingView } from "./view.ts";

interface Props {
  view: MeetingView;
  rows: readonly Row[];
  onCite: Cite;
}

/** What became of an ended or imported meeting: its minutes, or what they are waiting for. */
export function Outcome({ view, rows, onCite }: Props): ReactNode {
  const { user } = useSession();
  const finished = view.status === "done" || view.status === "failed";
  const {
    data: minutes,
    error,
    refetch,
  } = useQuery({
    ...minutesQuery(user.id, view.id),
    // Minutes that were written earlier stay on show while new ones are.
    enabled: finished || view.status === "processing",
    refetchInterval: SLOW_POLL_MS,
  });
  // Fetch the minutes again whenever the rows change. A new transcript, for one, moves their
  // citations without making a new revision.
  const [readWhen, setReadWhen] = useState<MeetingView["status"]>();
  const followed = finished || minutes ? rows : undefined;
  const { status } = view;
  useEffect(() => {
    if (followed) void refetch().then(() => setReadWhen(status));
  }, [status, followed, refetch]);

  const file = view.server?.import;
  if (file?.stage === "uploading") return <Uploading view={view} file={file} />;
  if (file?.stage === "failed") return <ImportFailure view={view} file={file} />;

  const loading = error ? (
    <LoadFailure heading="h2" error={error} onRetry={refetch} />
  ) : (
    <Loading />
  );
  const hasNone = minutes === null && readWhen === "done";
  const unclear = unclearAudio(view.server, rows);
  return (
    <>
      {status === "failed" && view.server && (
        <FailureCard view={view} meeting={view.server} rows={rows} />
      )}
      {!finished && !isTranscribingAgain(view) && (
        <Processing view={view} rows={rows} brief={Boolean(minutes)} />
      )}
      <RetranscriptionCard view={view} />
      <GivenUpNotice view={view} />
      {view.server?.unchecked && <UncheckedNotice view={view} />}
      <PartKeptNotice view={view} />
      {unclear && <UnclearAudioNotice view={view} audio={unclear} onCite={onCite} />}
      {minutes && <MinutesCard view={view} minutes={minutes} rows={rows} onCite={onCite} />}
      {!minutes && status === "done" && (hasNone ? <NoMinutes view={view} /> : loading)}
      {view.waiting && (
        <UploadStatus meetingId={view.id} storedMs={view.server?.duration_ms ?? 0} />
      )}
    </>
  );
}
