import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { minutesQuery } from "../api/minutes.ts";
import type { Row } from "../api/types.ts";
import { ImportFailure, Uploading } from "../importing/import-state.tsx";
import type { Cite } from "../minutes/citation.tsx";
import { MinutesCard } from "../minutes/minutes-card.tsx";
import { Safety } from "../recording/safety.tsx";
import { useSession } from "../session/context.tsx";
import { LoadFailure, Loading } from "../shell/page-states.tsx";
import { KeptAudio } from "./kept-audio.tsx";
import { Processing } from "./processing.tsx";
import { SLOW_POLL_MS } from "./use-meeting.ts";
import type { MeetingView } from "./view.ts";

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
    enabled: finished,
    refetchInterval: SLOW_POLL_MS,
  });
  // Late audio makes a new revision, sometimes between two polls of the meeting's state.
  useEffect(() => {
    if (finished && rows.length > 0) void refetch({ cancelRefetch: false });
  }, [finished, rows, refetch]);

  const file = view.server?.import;
  if (file?.stage === "uploading") return <Uploading view={view} file={file} />;
  if (file?.stage === "failed") return <ImportFailure view={view} file={file} />;

  const loading = error ? (
    <LoadFailure heading="h2" error={error} onRetry={refetch} />
  ) : (
    <Loading />
  );
  return (
    <>
      {view.status === "failed" && <KeptAudio view={view} />}
      {!finished && <Processing view={view} rows={rows} brief={Boolean(minutes)} />}
      {minutes && <MinutesCard view={view} minutes={minutes} rows={rows} onCite={onCite} />}
      {!minutes && view.status === "done" && loading}
      {view.waiting && <Safety meetingId={view.id} storedMs={view.server?.duration_ms ?? 0} />}
    </>
  );
}
