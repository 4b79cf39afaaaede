import { AudioLines, CloudUpload, NotebookPen } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Row } from "../api/types.ts";
import { KeepLiveText } from "../final-pass/keep-live-text.tsx";
import { TranscriptProgress } from "../server-status/transcript-progress.tsx";
import { totals } from "../strip/shape.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { Progress } from "../ui/progress.tsx";
import { awaitsFinalText, type MeetingView } from "./view.ts";

const ICONS = {
  ending: CloudUpload,
  decoding: AudioLines,
  transcribing: AudioLines,
  final: AudioLines,
  processing: NotebookPen,
};

interface Props {
  view: MeetingView;
  rows: readonly Row[];
  /** Earlier minutes are on show, and take the room. */
  brief: boolean;
}

/** What an ended meeting's minutes are waiting for. */
export function Processing({ view, rows, brief }: Props): ReactNode {
  const { t } = useTranslation();
  const pending = rows.filter((row) => row.kind === "untranscribed" && !row.failed);
  const { untranscribed } = totals(pending, view.durationMs);
  const isLiveText = awaitsFinalText(view);
  let stage: keyof typeof ICONS = isLiveText ? "final" : "processing";
  if (untranscribed > 0) stage = "transcribing";
  if (view.status === "ending") stage = "ending";
  // Until the whole file is read its length is unknown, and a share of it would go backwards.
  else if (view.server?.import?.stage === "decoding") stage = "decoding";

  const title = t(`meeting.${stage}Title`);
  // Live text never waits for the final model's download.
  const TextProgress = isLiveText ? Progress : TranscriptProgress;
  return (
    <div className={brief ? "card waiting brief" : "card waiting"}>
      <div role="status">
        <EmptyState icon={ICONS[stage]} title={title} body={t(`meeting.${stage}Body`)} />
      </div>
      {stage === "transcribing" && (
        <TextProgress label={title} share={Math.max(0, 1 - untranscribed / view.durationMs)} />
      )}
      {stage === "final" && (
        <TranscriptProgress label={title} share={(view.server?.final_pass?.percent ?? 0) / 100} />
      )}
      {stage === "final" && view.owned && <KeepLiveText meetingId={view.id} />}
    </div>
  );
}
