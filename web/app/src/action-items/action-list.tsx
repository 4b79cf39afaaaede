import { useInfiniteQuery } from "@tanstack/react-query";
import { ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { hasCode } from "../api/client.ts";
import type { ActionItem } from "../api/types.ts";
import { localMoment } from "../meeting/held.ts";
import { Action } from "../minutes/minutes-body.tsx";
import { useSession } from "../session/context.tsx";
import { useMe } from "../session/use-me.ts";
import { LoadFailure, Loading } from "../shell/page-states.tsx";
import { date } from "../text/format.ts";
import { rowLink } from "../transcript/use-linked-row.ts";
import { Banner } from "../ui/banner.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { useWorkspaces } from "../workspace/chosen-workspace.ts";
import { workspaceName } from "../workspace/name.ts";
import { type ActionFilter, actionsQuery } from "./api.ts";
import { keyOf } from "./rows.ts";
import { useTicked } from "./use-ticked.ts";

/** For each page that is showing, since a refresh fetches them all. */
const REFRESH_MS = 10_000;

export function ActionList({ filter }: { filter: ActionFilter }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const list = useInfiniteQuery({
    ...actionsQuery(user.id, filter),
    refetchInterval: (query) => REFRESH_MS * (query.state.data?.pages.length ?? 1),
  });
  const { shown, tick, error } = useTicked(list.data?.pages.flatMap((page) => page.actions) ?? []);
  if (!list.data) {
    if (!list.error) return <Loading />;
    return <LoadFailure heading="h2" error={list.error} onRetry={list.refetch} />;
  }

  const row = (action: ActionItem): ReactNode => (
    <Action
      key={keyOf(action)}
      item={action}
      quotesDeadline
      onTick={(done) => tick(action, done)}
      below={<Source action={action} withWorkspace={!filter.workspace_id} />}
    >
      {action.overdue && !action.done && (
        <span className="tag overdue">{t("actionItems.overdue")}</span>
      )}
    </Action>
  );
  const group = (title: string, actions: ActionItem[]): ReactNode =>
    actions.length > 0 && (
      <section aria-label={title}>
        <h2 className="eyebrow">{title}</h2>
        <ul className="card rows">{actions.map(row)}</ul>
      </section>
    );
  const dated = shown.filter((action) => action.due_date);
  const undated = shown.filter((action) => !action.due_date);
  const unreachable = hasCode(list.error, "unreachable");
  return (
    <div className="action-list">
      <ErrorText error={error} />
      {list.error && !error && (
        <Banner tone="info" title={t(unreachable ? "shell.offlineTitle" : "shell.errorTitle")}>
          {t("actionItems.stale")}
        </Banner>
      )}
      {group(t("actionItems.dated"), dated)}
      {group(t("actionItems.undated"), undated)}
      {shown.length === 0 && <Empty filter={filter} />}
      {list.hasNextPage && (
        <Button
          className="more"
          busy={list.isFetchingNextPage}
          onClick={() => list.fetchNextPage()}
        >
          {t("actionItems.more")}
        </Button>
      )}
    </div>
  );
}

/** Leads to the row in which the action was taken on, if it cites one. */
function Source(props: { action: ActionItem; withWorkspace: boolean }): ReactNode {
  const { action, withWorkspace } = props;
  const { t, i18n } = useTranslation();
  const workspace = useWorkspaces().find(({ id }) => id === action.workspace_id);
  const [row] = action.rows;
  return (
    <p className="hint action-source">
      <Link href={row ? rowLink(action.meeting_id, row) : `/meetings/${action.meeting_id}`}>
        {action.title || t("common.untitled")}
      </Link>
      {" · "}
      <span className="figure">{date(localMoment(action), i18n.language)}</span>
      {withWorkspace && workspace && ` · ${workspaceName(workspace.name, t)}`}
    </p>
  );
}

function Empty({ filter }: { filter: ActionFilter }): ReactNode {
  const { t } = useTranslation();
  const { name } = useMe();
  let kind: "done" | "mine" | "everybody" = filter.owner ? "mine" : "everybody";
  if (filter.done) kind = "done";
  const { title, body } = t(`actionItems.empty.${kind}`, { returnObjects: true });
  return (
    <EmptyState icon={ListChecks} title={title} body={body}>
      {kind === "mine" && !name && (
        <Link href="/account" className="button plain">
          {t("actionItems.setName")}
        </Link>
      )}
    </EmptyState>
  );
}
