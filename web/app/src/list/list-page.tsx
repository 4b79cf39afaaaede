import { useInfiniteQuery } from "@tanstack/react-query";
import { AudioLines } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { hasCode } from "../api/client.ts";
import { listQuery } from "../api/meetings.ts";
import { isInProgress, localMeetings, viewList } from "../meeting/view.ts";
import { SpeechNotice } from "../recording/speech-notice.tsx";
import { useRecorderState, useSession } from "../session/context.tsx";
import { LoadFailure, Loading } from "../shell/page-states.tsx";
import { useTitle } from "../shell/title.ts";
import { Banner } from "../ui/banner.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { MeetingCards } from "./meeting-cards.tsx";
import { StartCard } from "./start-card.tsx";
import { UnsentList } from "./unsent-list.tsx";

/** For each page that is showing, since a refresh fetches them all. */
const REFRESH_MS = 5000;

export function ListPage(): ReactNode {
  const { t } = useTranslation();
  const { user, ownCaptures } = useSession();
  const list = useInfiniteQuery({
    ...listQuery(user.id),
    refetchInterval: (query) => REFRESH_MS * (query.state.data?.pages.length ?? 1),
  });
  const local = useRecorderState(localMeetings);
  const recording = useRecorderState((state) => state.recording !== null);
  useTitle("page", t("list.title"));

  const listed = list.data?.pages.flatMap((page) => page.meetings) ?? [];
  const views = viewList(listed, local, { userId: user.id, ownCaptures, current: !list.isError });
  const inProgress = views.find((view) => view.owned && isInProgress(view.status));

  let content: ReactNode;
  if (views.length > 0) content = <MeetingCards views={views} />;
  else if (list.error)
    content = <LoadFailure heading="h2" error={list.error} onRetry={list.refetch} />;
  else if (list.isPending) content = <Loading />;
  else
    content = (
      <EmptyState icon={AudioLines} title={t("list.emptyTitle")} body={t("list.emptyBody")} />
    );

  return (
    <div className="list-page">
      <h1>{t("list.title")}</h1>
      {!recording && <StartCard inProgress={inProgress} offline={list.isError} />}
      <SpeechNotice />
      <UnsentList />
      {list.error && views.length > 0 && (
        <Banner tone="info">
          {hasCode(list.error, "unreachable") && t("list.offline")} {t("list.stale")}
        </Banner>
      )}
      {content}
      {list.hasNextPage && (
        <Button
          className="more"
          busy={list.isFetchingNextPage}
          onClick={() => list.fetchNextPage()}
        >
          {t("list.more")}
        </Button>
      )}
    </div>
  );
}
