import { MessageSquareText, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Answer } from "../ask/answer.tsx";
import { PassagesHint } from "../ask/passage.tsx";
import { PassageLink, PassageList } from "../ask/passage-list.tsx";
import { LoadFailure, Loading } from "../shell/page-states.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { changeSearch, useSearch } from "./address.ts";
import { Filters } from "./filters.tsx";
import { FoundMeeting } from "./found-meeting.tsx";
import { byMeeting, notAmong } from "./hits.ts";
import { useFindings } from "./use-findings.ts";

/** The answer if one is wanted, then the rows with the very words, then other passages. */
export function SearchResults({ workspaceId }: { workspaceId: string }): ReactNode {
  const { t } = useTranslation();
  const search = useSearch();
  const findings = useFindings(workspaceId, search);
  const { asking, exact, asked, isAsking, isSearching, error, retry } = findings;
  if (!exact && !asked) {
    return error ? <LoadFailure heading="h2" error={error} onRetry={retry} /> : <Loading />;
  }

  const hits = exact?.hits ?? [];
  const passages = notAmong(hits, asked?.passages ?? []);
  const number = exact?.more ? hits.length : hits.length + passages.length;
  const isSettled = !isAsking && !isSearching;
  const isAnswerable = !isAsking && asked?.can_answer && asked.passages.length > 0;
  const { speaker, kind, from, to } = search;
  let whyEmpty: string = t(kind || from || to ? "search.emptyFiltered" : "search.emptyBody");
  if (speaker) whyEmpty = t("search.emptyForSpeaker", { name: speaker });
  return (
    <section className="search-results" aria-label={t("search.results")}>
      <Filters workspaceId={workspaceId} search={search} />
      <div className="search-summary">
        <p className={number > 0 || !isSettled ? "hint" : "visually-hidden"} role="status">
          {number > 0 || isSettled
            ? t(exact?.more ? "search.more" : "search.count", { number })
            : t("common.loading")}
        </p>
        {isAnswerable && !search.answer && (
          <Button icon={MessageSquareText} onClick={() => changeSearch({ answer: "1" })}>
            {t("ask.getAnswer")}
          </Button>
        )}
      </div>
      <ErrorText error={error} />
      {isAnswerable && search.answer && (
        <Answer
          key={JSON.stringify(asking)}
          asking={asking}
          found={asked}
          citation={(it) => <PassageLink passage={it} />}
        />
      )}
      {number === 0 && isSettled && !error && (
        <EmptyState icon={SearchX} title={t("search.emptyTitle")} body={whyEmpty} />
      )}
      {byMeeting(hits).map((found) => (
        <FoundMeeting key={found.meetingId} found={found} />
      ))}
      {passages.length > 0 && (
        <div>
          <h2 className="eyebrow">{t(hits.length > 0 ? "ask.related" : "ask.best")}</h2>
          <PassageList passages={passages} />
        </div>
      )}
      {asked && <PassagesHint found={asked} />}
    </section>
  );
}
