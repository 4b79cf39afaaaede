import { useInfiniteQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { hasCode } from "../api/client.ts";
import { localMeetings, viewList } from "../meeting/view.ts";
import { useRecorderState, useSession } from "../session/context.tsx";
import { LoadFailure, Loading } from "../shell/page-states.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { filteredQuery } from "./api.ts";
import type { Filter } from "./filter.ts";
import { MeetingCards } from "./meeting-cards.tsx";
import { MoreButton } from "./more-button.tsx";

export function FilteredMeetings(props: { workspaceId: string; filter: Filter }): ReactNode {
  const { t } = useTranslation();
  const { user, ownCaptures } = useSession();
  const list = useInfiniteQuery(filteredQuery(user.id, props.workspaceId, props.filter));
  const listed = list.data?.pages.flatMap((page) => page.meetings) ?? [];
  const local = useRecorderState(localMeetings).filter(({ id }) =>
    listed.some((one) => one.id === id),
  );

  if (hasCode(list.error, "invalid_request")) return <ErrorText error={list.error} />;
  if (!list.data) {
    return list.error ? (
      <LoadFailure heading="h2" error={list.error} onRetry={list.refetch} />
    ) : (
      <Loading />
    );
  }
  if (listed.length === 0) {
    return (
      <EmptyState icon={SearchX} title={t("filters.noneTitle")} body={t("filters.noneBody")} />
    );
  }
  const viewer = { userId: user.id, ownCaptures, current: !list.isError };
  return (
    <>
      <MeetingCards views={viewList(listed, local, viewer)} />
      <MoreButton list={list} />
    </>
  );
}
