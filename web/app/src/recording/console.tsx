import { whyUnsupported } from "@ieum/recorder";
import { ArrowLeftRight, CircleStop, Mic, Pause } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { StatusLabel } from "../meeting/status-label.tsx";
import { isFull, type MeetingView } from "../meeting/view.ts";
import { NoteBox } from "../notes/note-box.tsx";
import { useRecorderState, useSession } from "../session/context.tsx";
import { clock, duration } from "../text/format.ts";
import { Button } from "../ui/button.tsx";
import { useSignal } from "../ui/signal.ts";
import { resume } from "./begin-recording.ts";
import { Elapsed } from "./elapsed.tsx";
import { EndDialog } from "./end-dialog.tsx";
import { LevelMeter } from "./level-meter.tsx";
import { RecordingOptionsButton } from "./options.tsx";
import { UploadStatus } from "./upload-status.tsx";

/** Answers a glance: is it recording, and is the audio safe. */
export function Console({ view }: { view: MeetingView }): ReactNode {
  const { t, i18n } = useTranslation();
  const { durations } = useSession();
  const full = isFull(view, durations);
  const limit = duration(durations.max_recording_ms, i18n.language);
  const here = view.status === "recording_here";
  const device = view.server?.lease?.device ?? "";
  return (
    <section className="console card" aria-label={t("console.label")}>
      <div className="console-state">
        <span role="status">
          <StatusLabel status={view.status} />
        </span>
        <div className="console-time" role="timer" aria-label={t("console.elapsed")}>
          {here ? <Elapsed /> : <span className="figure">{clock(view.durationMs)}</span>}
        </div>
        {here && <LevelMeter />}
        {view.owned && <RecordingOptionsButton view={view} />}
      </div>
      {view.status === "recording_elsewhere" && <p>{t("console.elsewhere", { device })}</p>}
      {view.status === "out_of_touch" && (
        <p className="hint">{t(view.stale ? "console.stale" : "console.outOfTouch")}</p>
      )}
      {view.owned ? (
        <>
          {(full || view.status === "interrupted") && (
            <p className="hint">
              {full ? t("stopped.length_limit", { limit }) : t("console.interrupted")}
            </p>
          )}
          {view.status !== "recording_elsewhere" && (
            <UploadStatus meetingId={view.id} storedMs={view.server?.duration_ms ?? 0} />
          )}
          <NoteBox view={view} />
          <div className="console-buttons">
            {!full && <RecordButton view={view} />}
            <EndButton view={view} />
          </div>
        </>
      ) : (
        <p className="hint">{t("console.readOnly")}</p>
      )}
    </section>
  );
}

/** One element in all its states, so that it keeps the keyboard's focus from press to press. */
function RecordButton({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  const session = useSession();
  const starting = useRecorderState((state) => state.phase === "starting");
  const refused = useSignal(session.refused);

  if (view.status === "recording_here") {
    return (
      <Button className="large" icon={Pause} onClick={() => session.recorder.pause()}>
        {t("console.pause")}
      </Button>
    );
  }

  const refusal = refused?.meetingId === view.id ? refused.refusal : undefined;
  let replaces: string | undefined;
  if (view.status === "recording_elsewhere" || refusal?.code === "other_tab") {
    replaces = view.server?.newest_capture_id ?? undefined;
  } else if (refusal?.code === "lease_held") {
    replaces = refusal.captureId;
  }
  const label = t(replaces ? "console.takeOver" : "console.resume");
  return (
    <Button
      tone="primary"
      className="large"
      icon={replaces ? ArrowLeftRight : Mic}
      busy={starting}
      disabled={whyUnsupported() !== null}
      onClick={() => resume(session, view, replaces)}
    >
      {starting ? t("start.starting") : label}
    </Button>
  );
}

function EndButton({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button className="large" icon={CircleStop} onClick={() => setAsking(true)}>
        {t("console.end")}
      </Button>
      {asking && <EndDialog view={view} onClose={() => setAsking(false)} />}
    </>
  );
}
