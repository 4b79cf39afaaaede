import { whyUnsupported } from "@ieum/recorder";
import { Mic } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { MAX_TITLE_LENGTH } from "../api/limits.ts";
import type { CalendarEvent, WorkspaceSettings } from "../api/types.ts";
import { TodayEvents } from "../calendar/today-events.tsx";
import type { MeetingView } from "../meeting/view.ts";
import { beginRecording } from "../recording/begin-recording.ts";
import { MicrophoneSelect, ShareSound, UnsupportedNotice } from "../recording/inputs.tsx";
import { useRecorderState, useSession } from "../session/context.tsx";
import { AudienceField } from "../sharing/audience-field.tsx";
import { Button } from "../ui/button.tsx";
import { TextField } from "../ui/fields.tsx";
import { defaultLanguage } from "../workspace/chosen-workspace.ts";
import { workspaceName } from "../workspace/name.ts";
import { Choices } from "./choices.tsx";
import { InProgressDialog } from "./in-progress-dialog.tsx";
import { LanguageField } from "./language-field.tsx";

interface Props {
  workspace: WorkspaceSettings;
  /** The user's own meeting in progress, as far as this page knows. */
  inProgress: MeetingView | undefined;
  offline: boolean;
}

/** A start that waits for the user to decide about their meeting in progress. */
interface Blocked {
  id: string;
  inOtherTab: boolean;
  event: CalendarEvent | undefined;
}

/** Starts a meeting, with a typed title or for one of today's events. */
export function StartCard({ workspace, inProgress, offline }: Props): ReactNode {
  const { t } = useTranslation();
  const session = useSession();
  const starting = useRecorderState((state) => state.phase === "starting");
  const [title, setTitle] = useState("");
  const [picked, setPicked] = useState<string>();
  const language = picked ?? defaultLanguage(workspace);
  const [isPrivate, setPrivate] = useState(false);
  const [blockedBy, setBlockedBy] = useState<Blocked | null>(null);
  const name = workspaceName(workspace.name, t);
  const supported = whyUnsupported() === null;

  function press(event?: CalendarEvent): void {
    // With no server to ask, what this page knows has to do.
    if (inProgress && (offline || !navigator.onLine)) {
      const { otherTabMeetingId } = session.recorder.getState();
      setBlockedBy({ id: inProgress.id, inOtherTab: inProgress.id === otherTabMeetingId, event });
    } else void start(event);
  }

  async function start(event: CalendarEvent | undefined): Promise<void> {
    const meeting = {
      title: event?.title || title.trim(),
      language,
      workspaceId: workspace.id,
      private: isPrivate || event?.private === true,
      eventId: event?.id,
      invitees: event?.invitees,
    };
    const result = await beginRecording(session, undefined, () => session.recorder.start(meeting));
    if (result.ok) return navigate(`/meetings/${result.meetingId}`);

    const { refusal } = result;
    const inOtherTab = refusal.code === "other_tab";
    const theirs = inOtherTab ? session.recorder.getState().otherTabMeetingId : null;
    const id = refusal.code === "meeting_in_progress" ? refusal.meetingId : theirs;
    if (!id) return;
    session.refused.set(null);
    setBlockedBy({ id, inOtherTab, event });
  }

  return (
    <>
      <form
        className="start-card card"
        aria-label={t("start.heading")}
        onSubmit={(event) => {
          event.preventDefault();
          press();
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
            <Choices summary={t(isPrivate ? "start.choices.private" : "start.choices.members")}>
              <div className="start-choices">
                <MicrophoneSelect />
                <LanguageField
                  value={language}
                  onChange={(event) => setPicked(event.target.value)}
                />
              </div>
              <AudienceField
                workspaceName={workspace.name}
                isPrivate={isPrivate}
                onChange={setPrivate}
              />
            </Choices>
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
      {/* They load later, and must not move the button from under a finger. */}
      <TodayEvents
        audience={isPrivate ? null : name}
        busy={starting || !supported}
        onRecord={press}
      />
      {blockedBy && (
        <InProgressDialog
          id={blockedBy.id}
          inOtherTab={blockedBy.inOtherTab}
          onStart={() => start(blockedBy.event)}
          onClose={() => setBlockedBy(null)}
        />
      )}
    </>
  );
}
