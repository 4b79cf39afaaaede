import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Meeting, WorkspaceSettings } from "../api/types.ts";
import { retryTranscription } from "../failure/api.ts";
import { keepsTheFile } from "../importing/api.ts";
import { heldText } from "../meeting/held.ts";
import { DiskNotice } from "../server-status/disk-notice.tsx";
import { SpeechNotice } from "../server-status/speech-notice.tsx";
import { useSession } from "../session/context.tsx";
import { LoadFailure, Loading } from "../shell/page-states.tsx";
import { dateAndTime } from "../text/format.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Entries, Entry } from "../ui/entries.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { SettingsSection } from "../ui/settings-section.tsx";
import { toast } from "../ui/toast.tsx";
import { jobsQuery } from "./api.ts";

const REFRESH_MS = 5000;

export function Jobs({ workspace }: { workspace: WorkspaceSettings }): ReactNode {
  const { t, i18n } = useTranslation();
  const { user } = useSession();
  const { data, error, refetch } = useQuery({
    ...jobsQuery(user.id, workspace.id),
    refetchInterval: REFRESH_MS,
  });
  const retry = useMutation({
    mutationFn: (id: string) => retryTranscription(user.id, id),
    onSuccess() {
      toast(t("jobs.retrying"));
      return refetch();
    },
  });
  if (!data) {
    return error ? <LoadFailure heading="h2" error={error} onRetry={refetch} /> : <Loading />;
  }

  function entry(
    key: string,
    meeting: Pick<Meeting, "id" | "title" | "owner_id"> & Partial<Pick<Meeting, "import">>,
    facts: (string | false)[],
  ): ReactNode {
    const title = meeting.title || t("common.untitled");
    const failure = meeting.import?.failure;
    const mayRetry = workspace.role === "owner" || meeting.owner_id === user.id;
    return (
      <Entry key={key} name={<Link href={`/meetings/${meeting.id}`}>{title}</Link>} facts={facts}>
        {mayRetry && (!failure || keepsTheFile(failure)) && (
          <Button
            aria-label={`${t("failed.retry")}: ${title}`}
            busy={retry.isPending && retry.variables === meeting.id}
            onClick={() => retry.mutate(meeting.id)}
          >
            {t("failed.retry")}
          </Button>
        )}
      </Entry>
    );
  }

  const { failed, late } = data;
  return (
    <>
      <DiskNotice />
      <SpeechNotice />
      <ErrorText error={retry.error ?? error} />
      {failed.length + late.length === 0 && (
        <EmptyState icon={CircleCheck} title={t("jobs.emptyTitle")} body={t("jobs.emptyBody")} />
      )}
      {failed.length > 0 && (
        <SettingsSection stacked title={t("jobs.failed")} description={t("jobs.failedHint")}>
          <Entries>
            {failed.map((meeting) =>
              entry(meeting.id, meeting, [
                heldText(meeting, i18n.language),
                t(meeting.import?.failure ? "jobs.queues.imports" : "jobs.queues.speech"),
              ]),
            )}
          </Entries>
        </SettingsSection>
      )}
      {late.length > 0 && (
        <SettingsSection stacked title={t("jobs.late")} description={t("jobs.lateHint")}>
          <Entries>
            {late.map((job, index) =>
              entry(`${job.meeting_id} ${index}`, { ...job, id: job.meeting_id }, [
                t(`jobs.queues.${job.queue}`),
                t("jobs.since", { time: dateAndTime(job.due_since, i18n.language) }),
                job.attempts > 0 && t("jobs.attempts", { number: job.attempts }),
              ]),
            )}
          </Entries>
        </SettingsSection>
      )}
    </>
  );
}
