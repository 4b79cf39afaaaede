import { whyUnsupported } from "@ieum/recorder";
import { useQuery } from "@tanstack/react-query";
import { Mic, Trash2 } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import { configQuery } from "../session/api.ts";
import { useRecorderState } from "../session/context.tsx";
import { useMe } from "../session/use-me.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { SettingsSection } from "../ui/settings-section.tsx";
import { forgetVoice } from "./api.ts";
import { ReadingDialog } from "./reading-dialog.tsx";

/** On the account page. A voice can always be deleted, also where none can be remembered any more. */
export function VoiceSection(): ReactNode {
  const { t } = useTranslation();
  const me = useMe();
  const serverAllows = useQuery(configQuery).data?.speakers;
  const recording = useRecorderState((state) => state.recording !== null);
  const [open, setOpen] = useState<"read" | "delete" | null>(null);
  const status = useRef<HTMLParagraphElement>(null);
  const remembered = me.voice_remembered;
  if (!serverAllows && !remembered) return null;

  let obstacle: string | undefined;
  if (!serverAllows || !me.workspaces.some((it) => it.label_speakers && it.remember_voices)) {
    obstacle = t("error.voices_off");
  } else if (whyUnsupported()) obstacle = t("voice.cannotRecord");
  // A phone gives its microphone to one recording at a time.
  else if (recording) obstacle = t("voice.whileRecording");

  return (
    <SettingsSection title={t("voice.title")} description={t("voice.hint")}>
      <div>
        <p ref={status} role="status" tabIndex={-1}>
          {t(remembered ? "voice.remembered" : "voice.notRemembered")}
        </p>
        {obstacle && <p className="hint">{obstacle}</p>}
        <div className="button-row">
          {!obstacle && (
            <Button icon={Mic} onClick={() => setOpen("read")}>
              {t(remembered ? "voice.again" : "voice.remember")}
            </Button>
          )}
          {remembered && (
            <Button icon={Trash2} onClick={() => setOpen("delete")}>
              {t("voice.delete")}
            </Button>
          )}
        </div>
        {open === "read" && <ReadingDialog onClose={() => setOpen(null)} />}
        {open === "delete" && (
          <ConfirmDialog
            title={t("voice.deleteTitle")}
            description={t("voice.deleteBody")}
            confirm={t("meeting.delete")}
            tone="danger"
            action={() => forgetVoice(me.id)}
            onClose={() => {
              flushSync(() => setOpen(null));
              // The button that opened it goes with the voice.
              if (document.activeElement === document.body) status.current?.focus();
            }}
          />
        )}
      </div>
    </SettingsSection>
  );
}
