import { whyUnsupported } from "@ieum/recorder";
import { Mic } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { MAX_TITLE_LENGTH } from "../api/meetings.ts";
import type { WorkspaceSettings } from "../api/types.ts";
import { LanguageField } from "../meeting/language-field.tsx";
import type { MeetingView } from "../meeting/view.ts";
import { save } from "../offline/storage.ts";
import { MicrophoneSelect, ShareSound, UnsupportedNotice } from "../recording/inputs.tsx";
import { press } from "../recording/press.ts";
import { useRecorderState, useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { TextField } from "../ui/fields.tsx";
import { defaultLanguage } from "../workspace/chosen.ts";
import { InProgressDialog } from "./in-progress-dialog.tsx";

interface Props {
  workspace: WorkspaceSettings;
  /** The user's own meeting in progress, as far as this page knows. */
  inProgress: MeetingView | undefined;
  offline: boolean;
}

export function StartCard({ workspace, inProgress, offline }: Props): ReactNode {
  const { t } = useTranslation();
  const session = useSession();
  const starting = useRecorderState((state) => state.phase === "starting");
  const [title, setTitle] = useState("");
  const [picked, setPicked] = useState<string>();
  const language = picked ?? defaultLanguage(workspace);
  const [blockedBy, setBlockedBy] = useState<string | null>(null);
  const supported = whyUnsupported() === null;

  async function start(): Promise<void> {
    if (picked) save("meetingLanguage", picked);
    const meeting = { title: title.trim(), language, workspaceId: workspace.id };
    const result = await press(session, undefined, () => session.recorder.start(meeting));
    if (result.ok) return navigate(`/meetings/${result.meetingId}`);

    const { refusal } = result;
    const otherTab = refusal.code === "other_tab" ? inProgress?.id : undefined;
    const other = refusal.code === "meeting_in_progress" ? refusal.meetingId : otherTab;
    if (!other) return;
    session.refused.set(null);
    setBlockedBy(other);
  }

  return (
    <>
      <form
        className="start-card card"
        aria-label={t("start.heading")}
        onSubmit={(event) => {
          event.preventDefault();
          // With no server to ask, asking now is better than being stopped when it is back.
          if (inProgress && (offline || !navigator.onLine)) setBlockedBy(inProgress.id);
          else void start();
        }}
      >
        {supported ? (
          <>
            <TextField
              label={t("start.title")}
              placeholder={t("start.titlePlaceholder")}
              maxLength={MAX_TITLE_LENGTH}
              autoComplete="off"
              value={title}
              onChange={(event) => setTitle(event.target.value)}
            />
            <div className="start-choices">
              <MicrophoneSelect />
              <LanguageField value={language} onChange={(event) => setPicked(event.target.value)} />
            </div>
          </>
        ) : (
          <UnsupportedNotice />
        )}
        <div className="start-actions">
          <ShareSound />
          <Button
            type="submit"
            tone="primary"
            className="large"
            icon={Mic}
            busy={starting || !supported}
          >
            {t(starting ? "start.starting" : "start.button")}
          </Button>
        </div>
      </form>
      {blockedBy && (
        <InProgressDialog id={blockedBy} onStart={start} onClose={() => setBlockedBy(null)} />
      )}
    </>
  );
}
