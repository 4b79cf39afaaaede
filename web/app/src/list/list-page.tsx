import { useInfiniteQuery } from "@tanstack/react-query";
import { AudioLines, CloudOff } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { hasCode } from "../api/client.ts";
import type { WorkspaceSettings } from "../api/types.ts";
import { FileButton } from "../importing/file-button.tsx";
import { isInProgress, localMeetings, viewList } from "../meeting/view.ts";
import { UnsentNotes } from "../notes/unsent-notes.tsx";
import { SearchField, useSearchText } from "../search/search-field.tsx";
import { SearchResults } from "../search/search-results.tsx";
import { DiskNotice } from "../server-status/disk-notice.tsx";
import { SpeechNotice } from "../server-status/speech-notice.tsx";
import { useRecorderState, useSession } from "../session/context.tsx";
import { LoadFailure, Loading } from "../shell/page-states.tsx";
import { useTitle } from "../shell/title.ts";
import { StartCard } from "../start/start-card.tsx";
import { Banner } from "../ui/banner.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { UnsentList } from "../unsent/unsent-list.tsx";
import { useChosenWorkspace, useFreshWorkspaces } from "../workspace/chosen-workspace.ts";
import { NoWorkspace } from "../workspace/switcher.tsx";
import { listQuery } from "./api.ts";
import { isNarrowed, useFilter } from "./filter.ts";
import { FilterBar } from "./filter-bar.tsx";
import { FilteredMeetings } from "./filtered-meetings.tsx";
import { MeetingCards } from "./meeting-cards.tsx";
import { MoreButton } from "./more-button.tsx";

export function ListPage(): ReactNode {
  const { t } = useTranslation();
  const { importer } = useSession();
  const workspace = useChosenWorkspace();
  const query = useSearchText();
  useTitle("page", t(query ? "search.results" : "list.title"));
  useFreshWorkspaces();
  if (!workspace) {
    return (
      <div className="narrow-page">
        <NoWorkspace />
        <UnsentList />
        <UnsentNotes />
      </div>
    );
  }
  return (
    <div className="narrow-page">
      <div className="list-heading">
        <h1>{t("list.title")}</h1>
        <SearchField />
        <FileButton multiple onFiles={(files) => importer.choose(files)}>
          {t("import.button")}
        </FileButton>
      </div>
      {query ? (
        <SearchResults key={workspace.id} workspaceId={workspace.id} />
      ) : (
        <Meetings workspace={workspace} />
      )}
    </div>
  );
}

function Meetings({ workspace }: { workspace: WorkspaceSettings }): ReactNode {
  const { t } = useTranslation();
  const { user, ownCaptures } = useSession();
  const list = useInfiniteQuery(listQuery(user.id, workspace.id));
  const filter = useFilter();
  const local = useRecorderState(localMeetings);
  const recording = useRecorderState((state) => state.recording !== null);

  const listed = list.data?.pages.flatMap((page) => page.meetings) ?? [];
  const views = viewList(listed, local, { userId: user.id, ownCaptures, current: !list.isError });
  const inProgress = views.find((view) => view.owned && isInProgress(view.status));
  const unreachable = hasCode(list.error, "unreachable");

  function content(): ReactNode {
    if (isNarrowed(filter)) return <FilteredMeetings workspaceId={workspace.id} filter={filter} />;
    if (views.length > 0) return <MeetingCards views={views} />;
    if (unreachable) {
      return (
        <EmptyState icon={CloudOff} title={t("shell.offlineTitle")} body={t("list.offline")} />
      );
    }
    if (list.error) return <LoadFailure heading="h2" error={list.error} onRetry={list.refetch} />;
    if (list.isPending) return <Loading />;
    return <EmptyState icon={AudioLines} title={t("list.emptyTitle")} body={t("list.emptyBody")} />;
  }

  return (
    <>
      <UnsentList />
      <UnsentNotes />
      {!recording && (
        <StartCard workspace={workspace} inProgress={inProgress} offline={list.isError} />
      )}
      <DiskNotice />
      <SpeechNotice />
      {list.error && views.length > 0 && (
        <Banner tone="info" title={t(unreachable ? "shell.offlineTitle" : "shell.errorTitle")}>
          {unreachable && t("list.offline")} {t("list.stale")}
        </Banner>
      )}
      {(listed.length > 0 || isNarrowed(filter)) && <FilterBar workspaceId={workspace.id} />}
      {content()}
      {!isNarrowed(filter) && <MoreButton list={list} />}
    </>
  );
}
