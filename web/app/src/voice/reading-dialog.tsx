import { type MicrophoneFailure, recordSample } from "@ieum/recorder";
import { Mic } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { ApiError, hasCode } from "../api/client.ts";
import { load } from "../offline/storage.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { Progress } from "../ui/progress.tsx";
import { toast } from "../ui/toast.tsx";
import { useAction } from "../ui/use-action.ts";
import { rememberVoice } from "./api.ts";

const READING_MS = 20_000;

/** Asks for consent, and has the user read a text. Closing it before the end sends nothing. */
export function ReadingDialog({ onClose }: { onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const [heardMs, setHeardMs] = useState(0);
  const reading = useRef<AbortController>(null);
  useEffect(() => () => reading.current?.abort(), []);

  async function readAndSend(): Promise<MicrophoneFailure | null> {
    setHeardMs(0);
    reading.current = new AbortController();
    const samples = await recordSample({
      durationMs: READING_MS,
      microphoneId: load("microphone") ?? null,
      signal: reading.current.signal,
      onProgress: setHeardMs,
    });
    if (typeof samples === "string") return samples;
    await rememberVoice(user.id, samples).catch((error) => {
      throw hasCode(error, "too_little_voice") ? new ApiError("too_little_read") : error;
    });
    return null;
  }

  const { mutate, isPending, data: failure, error } = useAction({ mutationFn: readAndSend });
  function finish(failed: MicrophoneFailure | null): void {
    if (failed) return;
    onClose();
    toast(t("voice.done"));
  }

  // The sound is on its way then, and nothing can call it back.
  const isSent = isPending && heardMs >= READING_MS;
  let status: string = t("voice.instruction");
  if (isPending && heardMs > 0) status = t(isSent ? "voice.saving" : "voice.reading");
  return (
    <Dialog title={t("voice.remember")} description={t("voice.consent")} onClose={onClose}>
      <p role="status" className="reading-status">
        {status}
      </p>
      <blockquote className="reading-text">{t("voice.text")}</blockquote>
      {isPending && <Progress label={t("voice.progress")} share={heardMs / READING_MS} />}
      {failure && (
        <p className="error-text" role="alert">
          {t(`stopped.${failure}`)}
        </p>
      )}
      <ErrorText error={error} />
      <div className="dialog-actions">
        <Button onClick={onClose}>{t(isSent ? "common.close" : "common.cancel")}</Button>
        <Button
          tone="primary"
          icon={Mic}
          busy={isPending}
          onClick={() => mutate(undefined, { onSuccess: finish })}
        >
          {t("voice.start")}
        </Button>
      </div>
    </Dialog>
  );
}
