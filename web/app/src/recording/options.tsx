import { whyUnsupported } from "@ieum/recorder";
import { Bell, QrCode, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { isFull, type MeetingView } from "../meeting/view.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { MicrophoneSelect, ShareSound, UnsupportedNotice } from "./inputs.tsx";
import { PhoneDialog } from "./phone-dialog.tsx";

/** What the owner of a meeting in progress needs now and then. */
export function RecordingOptions({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  const { durations } = useSession();
  const canMove = !view.onlyHere && !isFull(view, durations);
  const [showingCode, setShowingCode] = useState(false);
  if (whyUnsupported()) return <UnsupportedNotice />;
  return (
    <section className="options" aria-label={t("input.label")}>
      <MicrophoneSelect />
      <ShareSound />
      {canMove && (
        <Button tone="quiet" icon={QrCode} onClick={() => setShowingCode(true)}>
          {t("phone.button")}
        </Button>
      )}
      <AllowNotifications />
      {showingCode && <PhoneDialog view={view} onClose={() => setShowingCode(false)} />}
    </section>
  );
}

/** The same on a narrow screen, where the top of the page may be hours of text away. */
export function RecordingOptionsButton({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        tone="quiet"
        className="options-button"
        icon={SlidersHorizontal}
        aria-label={t("input.label")}
        onClick={() => setOpen(true)}
      />
      {open && (
        <Dialog title={t("input.label")} onClose={() => setOpen(false)}>
          <RecordingOptions view={view} />
          <div className="dialog-actions">
            <Button onClick={() => setOpen(false)}>{t("common.close")}</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** A separate button, because a browser refuses two permission prompts that come at once. */
function AllowNotifications(): ReactNode {
  const { t } = useTranslation();
  const [permission, setPermission] = useState(globalThis.Notification?.permission);
  if (permission !== "default") return null;
  const ask = (): void => void Notification.requestPermission().then(setPermission);
  return (
    <Button tone="quiet" icon={Bell} onClick={ask}>
      {t("input.notify")}
    </Button>
  );
}
