/** Why a meeting still has audio that its workspace would have deleted. */

import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { useMayEdit } from "../meeting/use-may-edit.ts";
import type { MeetingView } from "../meeting/view.ts";
import type { Cite } from "../minutes/citation.tsx";
import { deleteAudio } from "../playback/api.ts";
import { useSession } from "../session/context.tsx";
import { date } from "../text/format.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { NoticeCard } from "../ui/notice-card.tsx";
import type { UnclearAudio } from "./rows.ts";

/** A server that has just started checks the text a few seconds late, which is no news. */
const USUAL_DELAY_MS = 12_000;
const LONG_AGO_MS = 60_000;

interface Props {
  view: MeetingView;
  audio: UnclearAudio;
  onCite: Cite;
}

export function UnclearAudioNotice({ view, audio: { first, until }, onCite }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const mayEdit = useMayEdit(view);
  return (
    <NoticeCard title={t("unclear.audioTitle")}>
      <p className="hint">
        {t("unclear.audioBody", { date: date(until, i18n.language) })}{" "}
        {mayEdit && t("unclear.audioHint")}
      </p>
      {mayEdit && (
        <div className="button-row">
          <Button onClick={(event) => onCite(first, event.currentTarget)}>
            {t("unclear.first")}
          </Button>
          {view.owned && (
            <DeleteNow
              view={view}
              title={t("unclear.deleteTitle")}
              body={t("unclear.deleteBody")}
            />
          )}
        </div>
      )}
    </NoticeCard>
  );
}

/** To be mounted while the meeting is `unchecked`. */
export function UncheckedNotice({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  const endedAt = view.status === "done" && view.server?.ended_at;
  const [lasts, setLasts] = useState(Boolean(endedAt && Date.now() - endedAt > LONG_AGO_MS));
  useEffect(() => {
    const timer = setTimeout(() => setLasts(true), USUAL_DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!lasts) return null;
  return (
    <NoticeCard title={t("unclear.uncheckedTitle")}>
      <p className="hint">{t("unclear.uncheckedBody")}</p>
      {view.owned && view.status === "done" && (
        <div className="button-row">
          <DeleteNow
            view={view}
            title={t("failed.deleteTitle")}
            body={t("unclear.uncheckedDeleteBody")}
          />
        </div>
      )}
    </NoticeCard>
  );
}

export function DeleteNow(props: { view: MeetingView; title: string; body: string }): ReactNode {
  const { view, title, body } = props;
  const { t } = useTranslation();
  const { user } = useSession();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button busy={view.status === "processing"} onClick={() => setAsking(true)}>
        {t(
          view.server?.unchecked || view.server?.audio_until
            ? "player.delete"
            : "unclear.deleteNow",
        )}
      </Button>
      {asking && (
        <ConfirmDialog
          title={title}
          description={body}
          confirm={t("failed.delete")}
          tone="danger"
          action={() => deleteAudio(user.id, view.id)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
