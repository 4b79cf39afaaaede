import type { UnsentAudio } from "@ieum/recorder";
import { useMutation } from "@tanstack/react-query";
import { Download, FilePlus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { MAX_TITLE_LENGTH } from "../api/limits.ts";
import { queryClient } from "../api/query-client.ts";
import { meetingQuery } from "../meeting/api.ts";
import { longestChoice } from "../retention/keep-days.ts";
import { useRecorderState, useSession } from "../session/context.tsx";
import { dateAndTime, duration } from "../text/format.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { Facts } from "../ui/facts.tsx";
import { useChosenWorkspace, useWorkspaces } from "../workspace/chosen-workspace.ts";

const EXPLAINED = ["meeting_ended", "length_limit", "not_found", "forbidden"] as const;
const SUFFIX_ROOM = 20;

export function UnsentList(): ReactNode {
  const { t } = useTranslation();
  const unsent = useRecorderState((state) => state.unsent);
  if (unsent.length === 0) return null;
  return (
    <section className="warning-card card" aria-labelledby="unsent-title">
      <h2 id="unsent-title">{t("unsent.title")}</h2>
      <p className="hint">
        {t("unsent.body")} {t("audience.recovered")}
      </p>
      <ul>
        {unsent.map((audio) => (
          <Unsent key={audio.meetingId} audio={audio} />
        ))}
      </ul>
    </section>
  );
}

function Unsent({ audio }: { audio: UnsentAudio }): ReactNode {
  const workspaces = useWorkspaces();
  const chosen = useChosenWorkspace();
  const { t, i18n } = useTranslation();
  const { user, recorder } = useSession();
  const [discarding, setDiscarding] = useState(false);
  const title = audio.title || t("common.untitled");
  const length = duration(audio.durationMs, i18n.language);
  const problem = EXPLAINED.find((code) => code === audio.problem) ?? "other";

  const download = useMutation({
    mutationFn: async () =>
      saveFile(await recorder.downloadUnsent(audio.meetingId), `${title}.wav`),
  });
  const importing = useMutation({
    async mutationFn(): Promise<void> {
      const short = [...title].slice(0, MAX_TITLE_LENGTH - SUFFIX_ROOM).join("");
      const query = meetingQuery(user.id, audio.meetingId);
      // The new meeting is private unless the server says now that the original is not. A cached
      // copy may be out of date.
      const original = await queryClient
        .fetchQuery({ ...query, staleTime: 0 })
        .catch(() => undefined);
      const lastHeard = original ?? queryClient.getQueryData(query.queryKey);
      const recordedIn = workspaces.find(({ id }) => id === audio.workspaceId) ?? chosen;
      const meeting = {
        title: t("unsent.importedTitle", { title: short }),
        workspaceId: original?.workspace_id ?? recordedIn?.id,
        private: original?.private ?? true,
        keepAudioDays: longestChoice(audio.keepAudioDays, lastHeard?.keep_audio_days),
      };
      navigate(`/meetings/${await recorder.importUnsent(audio.meetingId, meeting)}`);
    },
  });

  return (
    <li className="unsent-item">
      <div className="meeting-card-title">{title}</div>
      <Facts
        facts={[dateAndTime(audio.recordedAt, i18n.language), length, t(`unsent.${problem}`)]}
      />
      <div className="button-row">
        {chosen && (
          <Button icon={FilePlus} busy={importing.isPending} onClick={() => importing.mutate()}>
            {t("unsent.import")}
          </Button>
        )}
        <Button icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
          {t("common.download")}
        </Button>
        <Button icon={Trash2} onClick={() => setDiscarding(true)}>
          {t("common.discard")}
        </Button>
      </div>
      <ErrorText error={download.error ?? importing.error} />
      {discarding && (
        <ConfirmDialog
          title={t("unsent.discardTitle")}
          description={t("unsent.discardBody", { duration: length })}
          confirm={t("unsent.discardConfirm")}
          tone="danger"
          action={() => recorder.discardUnsent(audio.meetingId)}
          onClose={() => setDiscarding(false)}
        />
      )}
    </li>
  );
}

function saveFile(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser reads it after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
