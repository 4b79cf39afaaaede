import { useEffect, useEffectEvent } from "react";
import { useTranslation } from "react-i18next";
import { useRecorderState, useSession } from "../session/context.tsx";
import { useTitle } from "../shell/title.ts";
import { chime } from "./chime.ts";
import { stopText } from "./stop-text.ts";

/** Reaches someone who is not looking at the page: the tab's title, a sound and a notification. */
export function Alarm(): null {
  const { t, i18n } = useTranslation();
  const { durations } = useSession();
  const stop = useRecorderState((state) => (state.stopped?.asked === false ? state.stopped : null));
  const input = useRecorderState((state) => state.recording?.input);
  const overloaded = useRecorderState((state) => state.recording?.overloaded);

  const trouble = stop?.cause.code ?? (input === "ok" ? undefined : input);
  let message: { title: string; body: string } | undefined;
  if (stop) message = { title: t("stopped.title"), body: stopText(stop.cause, durations, i18n) };
  else if (input && input !== "ok") message = t(`alert.${input}`, { returnObjects: true });

  const calm = input ? `● ${t("status.recording_here")}` : "";
  // Overload gets no chime: it comes and goes, while the meeting is still being recorded.
  const warning = message?.title ?? (overloaded && t("overload.title"));
  useTitle("recorder", warning ? `⚠ ${warning}` : calm);

  const raise = useEffectEvent(() => {
    void chime();
    if (message) void notify(message.title, message.body);
  });
  useEffect(() => {
    if (trouble) raise();
  }, [trouble]);
  return null;
}

async function notify(title: string, body: string): Promise<void> {
  if (!("Notification" in window) || Notification.permission !== "granted") return;
  const options = { body, data: location.href, requireInteraction: true };
  // Phones only show a service worker's notifications.
  const registration = await navigator.serviceWorker?.getRegistration();
  if (registration?.active) await registration.showNotification(title, options);
  else new Notification(title, options);
}
