import { useQuery } from "@tanstack/react-query";
import { ArrowRight, History } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Passage } from "../api/types.ts";
import { Citation, type Cite } from "../minutes/citation.tsx";
import { useSession } from "../session/context.tsx";
import type { Line } from "../transcript/timeline.ts";
import { Button } from "../ui/button.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { Answer } from "./answer.tsx";
import { passagesQuery } from "./api.ts";
import { PassagesHint, PassageText, passageKey } from "./passage.tsx";
import { QuestionInput } from "./question-input.tsx";

/** The column is narrow, and the transcript is beside it. */
const MAX_PASSAGES = 5;

interface Props {
  meetingId: string;
  live: boolean;
  lines: readonly Line[];
  onCite: Cite;
}

/** Asks about one meeting. */
export function AskCard({ live, ...meeting }: Props): ReactNode {
  const { t } = useTranslation();
  const [typed, setTyped] = useState("");
  /** The same question may be asked again, of a meeting that has gone on. */
  const [asked, setAsked] = useState({ question: "", count: 0 });

  function ask(question: string): void {
    setTyped(question);
    setAsked({ question: question.trim(), count: asked.count + 1 });
  }

  return (
    <section className="ask-card" aria-label={t("ask.aboutMeeting")}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          ask(typed);
        }}
      >
        <QuestionInput
          aria-label={t("ask.question")}
          placeholder={t("ask.aboutMeeting")}
          value={typed}
          onChange={({ target }) => (target.value ? setTyped(target.value) : ask(""))}
        />
        <Button type="submit" icon={ArrowRight} aria-label={t("ask.submit")} />
      </form>
      {live && (
        <Button tone="quiet" icon={History} onClick={() => ask(t("ask.missed"))}>
          {t("ask.missed")}
        </Button>
      )}
      {asked.question && <Found key={asked.count} question={asked.question} {...meeting} />}
    </section>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

function Found(props: Omit<Props, "live"> & { question: string }): ReactNode {
  const { meetingId, question, lines, onCite } = props;
  const { t } = useTranslation();
  const { user } = useSession();
  const asking = { question, meeting_id: meetingId };
  const { data, error, isFetchedAfterMount } = useQuery({
    ...passagesQuery(user.id, asking),
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  if (error) return <ErrorText error={error} />;
  if (!data || !isFetchedAfterMount) return <p className="hint">{t("common.loading")}</p>;

  function citation({ row_id, note_id }: Passage): ReactNode {
    const line = lines.find(({ id }) => id === (note_id ?? row_id));
    return line && <Citation line={line} onCite={onCite} />;
  }

  // A stretch of time, or a list from the minutes, would mislead if it were cut short.
  const isList = data.latest || data.passages.every(({ kind }) => kind !== "speech");
  const best = data.passages.slice(0, isList ? undefined : MAX_PASSAGES);
  return (
    <div className="card" ref={reveal}>
      <p className={best.length > 0 ? "visually-hidden" : undefined} role="status">
        {best.length > 0 ? t("search.count", { number: best.length }) : t("ask.notInMeeting")}
      </p>
      {data.can_answer && best.length > 0 && (
        <Answer asking={asking} found={data} citation={citation} />
      )}
      <ul>
        {(data.latest ? best.reverse() : best).map((passage) => (
          <li key={passageKey(passage)}>
            {citation(passage)}
            <PassageText passage={passage} whole={data.latest} />
          </li>
        ))}
      </ul>
      {!data.latest && <PassagesHint found={data} />}
    </div>
  );
}
