import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { MeetingView } from "../meeting/view.ts";
import { keptAudioUrl } from "../playback/api.ts";
import { date } from "../text/format.ts";
import { Button } from "../ui/button.tsx";
import { download } from "../ui/download.ts";
import { NoticeCard } from "../ui/notice-card.tsx";
import { DeleteNow } from "../unclear/audio-notices.tsx";

/** In place of the player, when the choice to keep the audio came after some of it was deleted. */
export function PartKeptNotice({ view }: { view: MeetingView }): ReactNode {
  const { t, i18n } = useTranslation();
  const meeting = view.server;
  if (!meeting?.audio_until || meeting.audio_whole) return null;
  // After a failure to transcribe, the audio is kept without a date, and the failure's card offers
  // it.
  if (meeting.failure && meeting.failure !== "minutes") return null;
  return (
    <NoticeCard title={t("retention.partTitle")}>
      <p className="hint">
        {t("retention.partBody", { date: date(meeting.audio_until, i18n.language) })}
      </p>
      <div className="button-row">
        <Button icon={Download} onClick={() => download(`${keptAudioUrl(view.id)}?download=true`)}>
          {t("player.download")}
        </Button>
        {view.owned && (
          <DeleteNow view={view} title={t("failed.deleteTitle")} body={t("player.deleteBody")} />
        )}
      </div>
    </NoticeCard>
  );
}
