import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { hasCode } from "../api/client.ts";
import { Jobs } from "../jobs/jobs.tsx";
import { Members } from "../members/members.tsx";
import { useSession } from "../session/context.tsx";
import { PageHeader } from "../shell/page-header.tsx";
import { LoadFailure, Loading, NotFound } from "../shell/page-states.tsx";
import { SettingsTabs } from "../shell/settings-tabs.tsx";
import { workspaceQuery } from "./api.ts";
import { useFollowWorkspace } from "./chosen-workspace.ts";
import { workspaceName } from "./name.ts";
import { Preferences } from "./preferences.tsx";

const REFRESH_MS = 10_000;

const PARTS = [
  { name: "settings", title: "workspace.title", Content: Preferences },
  { name: "members", title: "workspaceTabs.members", Content: Members },
  { name: "jobs", title: "jobs.title", Content: Jobs },
] as const;

export function WorkspacePage({ id, part = "settings" }: { id: string; part?: string }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const {
    data: workspace,
    error,
    refetch,
  } = useQuery({
    ...workspaceQuery(user.id, id),
    refetchInterval: ({ state }) => !isMissing(state.error) && REFRESH_MS,
  });
  useFollowWorkspace(workspace?.id);

  const shown = PARTS.find(({ name }) => name === part);
  if (!shown || isMissing(error)) return <NotFound />;
  if (!workspace) return error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />;

  return (
    <div className="narrow-page">
      <PageHeader title={t(shown.title)} about={workspaceName(workspace.name, t)} />
      <SettingsTabs workspaceId={id} />
      <shown.Content key={id} workspace={workspace} />
    </div>
  );
}

function isMissing(error: Error | null): boolean {
  return hasCode(error, "not_found") || hasCode(error, "invalid_request");
}
