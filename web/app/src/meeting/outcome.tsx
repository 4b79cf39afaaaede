import { useQuery } from "@tanstack/react-query";
import { CloudUpload, NotebookPen } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { minutesQuery } from "../api/meetings.ts";
import type { Row } from "../api/types.ts";
import { Safety } from "../recording/safety.tsx";
import { useSession } from "../session/context.tsx";
import { LoadFailure, Loading } from "../shell/page-states.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { KeptAudio } from "./kept-audio.tsx";
import { type Cite, Minutes } from "./minutes.tsx";
import { SLOW_POLL_MS } from "./use-meeting.ts";
import type { MeetingView } from "./view.ts";

interface Props {
  view: MeetingView;
  rows: readonly Row[];
  onCite: Cite;
}

/** What became of an ended meeting: its minutes, or what they are waiting for. */
export function Outcome({ view, rows, onCite }: Props): ReactNode {
  const { t } = useTranslation();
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

  let waiting: ReactNode = error ? (
    <LoadFailure heading="h2" error={error} onRetry={refetch} />
  ) : (
    <Loading />
  );
  if (view.status === "failed") waiting = null;
  else if (!finished) {
    const stage = view.status === "ending" ? "ending" : "processing";
    waiting = (
      <div className="card" role="status">
        <EmptyState
          icon={stage === "ending" ? CloudUpload : NotebookPen}
          title={t(`meeting.${stage}Title`)}
          body={t(`meeting.${stage}Body`)}
        />
      </div>
    );
  }

  return (
    <>
      {view.status === "failed" && <KeptAudio view={view} />}
      {minutes ? <Minutes minutes={minutes} rows={rows} onCite={onCite} /> : waiting}
      {view.waiting && <Safety meetingId={view.id} storedMs={view.server?.duration_ms ?? 0} />}
    </>
  );
}
